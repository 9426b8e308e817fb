// The ribbon behind a blade. U goes from the blade back along its path, and V from the grip to the tip.
(
    name: "Trail",

    resources: [
        (
            name: "properties",
            kind: PropertyGroup([(name: "color", kind: Color(r: 255, g: 244, b: 220, a: 200))]),
            binding: 0
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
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
                layout(location = 1) in vec2 vertexTexCoord;

                out vec2 place;

                void main()
                {
                    place = vertexTexCoord;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                out vec4 FragColor;

                in vec2 place;

                void main()
                {
                    // It thins toward the tip's own path as it ages.
                    float share = (1.0 - place.x * place.x) * smoothstep(0.8 * place.x, 0.7 + 0.3 * place.x, place.y);
                    FragColor = vec4(1.5 * S_SRGBToLinear(properties.color).rgb, properties.color.a * share);
                }
            "#,
        )
    ],
)
