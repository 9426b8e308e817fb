// A flat sheet of water. It grows opaque with what lies behind it, foams at the shore, and ripples with `time`.
(
    name: "Water",

    resources: [
        (name: "fyrox_sceneDepth", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "shallowColor", kind: Color(r: 70, g: 205, b: 195, a: 255)),
                (name: "deepColor", kind: Color(r: 14, g: 104, b: 140, a: 255)),
                (name: "skyColor", kind: Color(r: 176, g: 212, b: 240, a: 255)),
                // How many metres of it hide most of what is behind.
                (name: "clarity", kind: Float(value: 5.0)),
                // In seconds. The Water script sets it.
                (name: "time", kind: Float(value: 0.0)),
            ]),
            binding: 0
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 2),
    ],

    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],

    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(Less),
                blend: Some(BlendParameters(
                    func: BlendFunc(
                        sfactor: SrcAlpha,
                        dfactor: OneMinusSrcAlpha,
                        alpha_sfactor: SrcAlpha,
                        alpha_dfactor: OneMinusSrcAlpha,
                    ),
                    equation: BlendEquation(rgb: Add, alpha: Add)
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;

                out vec3 position;
                out vec3 up;
                out vec3 side;

                void main()
                {
                    position = (fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0)).xyz;
                    up = normalize(fyrox_instanceData.worldMatrix[1].xyz);
                    side = normalize(fyrox_instanceData.worldMatrix[0].xyz);
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * vec4(position, 1.0);
                }
            "#,
            fragment_shader: r#"
                out vec4 FragColor;

                in vec3 position;
                in vec3 up;
                in vec3 side;

                float distanceAt(float depth)
                {
                    return fyrox_cameraData.zFar * fyrox_cameraData.zNear / (fyrox_cameraData.zFar - depth * fyrox_cameraData.zRange);
                }

                // Speeds are whole hundredths, so that nothing jumps when the script's clock wraps round.
                vec2 slopeOf(vec2 at, vec2 wave, float speed)
                {
                    return normalize(wave) * cos(dot(at, wave) + properties.time * speed);
                }

                void main()
                {
                    vec3 ahead = cross(side, up);
                    vec2 at = vec2(dot(position, side), dot(position, ahead));
                    at += 0.5 * sin(0.61 * at.yx + properties.time * 0.3);
                    vec2 slope = slopeOf(at, vec2(1.1, 0.6), 1.1) + slopeOf(at, vec2(-0.9, 1.7), 1.4)
                        + 0.7 * slopeOf(at, vec2(3.1, -1.9), 1.9) + 0.5 * slopeOf(at, vec2(-2.7, -5.3), 2.6);

                    vec3 toEye = fyrox_cameraData.position - position;
                    // Far ripples are finer than a pixel, and would only shimmer.
                    slope /= 1.0 + length(toEye) / 25.0;
                    toEye = normalize(toEye);
                    vec3 normal = normalize(up + 0.06 * (side * slope.x + ahead * slope.y));
                    float facing = abs(dot(normal, toEye));
                    vec3 shallow = S_SRGBToLinear(properties.shallowColor).rgb;
                    vec3 deep = S_SRGBToLinear(properties.deepColor).rgb;
                    vec3 sky = S_SRGBToLinear(properties.skyColor).rgb;

                    if (dot(toEye, up) < 0.0) {
                        // From below, the sky shows only through a window overhead. The rest mirrors the deep.
                        float window = smoothstep(0.45, 0.75, facing);
                        vec3 mirrored = mix(deep, shallow, 0.45 + 0.16 * (slope.x + slope.y));
                        FragColor = vec4(mix(mirrored, sky, window), mix(0.92, 0.35, window));
                        return;
                    }

                    float own = distanceAt(gl_FragCoord.z);
                    float behind = distanceAt(texelFetch(fyrox_sceneDepth, ivec2(gl_FragCoord.xy), 0).r);
                    float thickness = max(behind - own, 0.0);
                    float murk = 1.0 - exp(-thickness / properties.clarity);
                    float mirror = 0.75 * pow(1.0 - facing, 4.0);
                    float foam = 0.7 * smoothstep(0.1, 0.04, thickness * abs(dot(toEye, up)) + 0.015 * slope.x);
                    float glint = smoothstep(0.993, 0.998, dot(reflect(-toEye, normal), normalize(up + 0.5 * side + 1.4 * ahead)));
                    vec3 color = mix(mix(shallow, deep, murk), sky, mirror) * (1.0 + 0.05 * slope.y);
                    float white = max(foam, 0.6 * glint);
                    FragColor = vec4(mix(color, vec3(1.0), white), max(max(0.25 + 0.73 * murk, mirror), white));
                }
            "#,
        )
    ],
)
