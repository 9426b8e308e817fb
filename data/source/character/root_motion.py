"""Writes the clips' travel into a GLB, as tracks on a node that is no part of the skeleton."""

import json
import struct

import numpy as np

from clip import FRAME_RATE, Clip

NODE_NAME = "RootMotion"
FLOAT = 5126


def with_root_motion(glb: bytearray, clips: dict[str, Clip]) -> bytearray:
    """The file is left as it is if no clip travels."""
    travelling = {name: clip for name, clip in clips.items() if clip.travel_at}
    if not travelling:
        return glb
    (json_length,) = struct.unpack_from("<I", glb, 12)
    document = json.loads(glb[20 : 20 + json_length])
    binary = glb[20 + json_length + 8 :]
    node = _append(document["nodes"], {"name": NODE_NAME})
    document["scenes"][0]["nodes"].append(node)
    for animation in document["animations"]:
        if clip := travelling.get(animation["name"]):
            frames = np.arange(round(clip.seconds * FRAME_RATE) + 1)
            places = np.array([(0, 0, clip.travel_at(frame / frames[-1])) for frame in frames])
            sampler = {
                "input": _add_accessor(document, binary, "SCALAR", frames[:, None] / FRAME_RATE),
                "interpolation": "LINEAR",
                "output": _add_accessor(document, binary, "VEC3", places),
            }
            target = {"node": node, "path": "translation"}
            animation["channels"].append({"sampler": _append(animation["samplers"], sampler), "target": target})
    document["buffers"][0]["byteLength"] = len(binary)
    return _packed(document, binary)


def _append(entries: list[dict], entry: dict) -> int:
    entries.append(entry)
    return len(entries) - 1


def _add_accessor(document: dict, binary: bytearray, kind: str, rows: np.ndarray) -> int:
    rows = rows.astype("<f4")
    view = _append(document["bufferViews"], {"buffer": 0, "byteLength": rows.nbytes, "byteOffset": len(binary)})
    binary.extend(rows.tobytes())
    bounds = {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
    return _append(
        document["accessors"], {"bufferView": view, "componentType": FLOAT, "count": len(rows), "type": kind, **bounds}
    )


def _packed(document: dict, binary: bytearray) -> bytearray:
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN") + binary
    return bytearray(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
