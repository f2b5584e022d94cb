use super::*;

pub fn calls() -> Vec<Call> {
    let style = |choice| one(preset(bolide_asteroid3d_style_init, choice));
    let (point, direction) = (|| one(v3(0.1, 0.05, -0.1)), || one(v3(1.0, 0.5, 0.25)));
    let seeds = many(&[7u64]).at_most(BOLIDE_ASTEROID3D_MAX_SEEDS);
    let mut calls = vec![
        call!(bolide_asteroid3d_style_init, out(), size::<BolideAsteroid3DStyle>(), BOLIDE_ASTEROID3D_SHARD),
        call!(bolide_asteroid3d_errors, style(BOLIDE_ASTEROID3D_LOW_POLY), seeds, 1, out(), 7, out()),
        call!(bolide_asteroid3d_hull, style(BOLIDE_ASTEROID3D_LOW_POLY), 7u64, 12, mesh()),
        call!(bolide_asteroid3d_measure, style(BOLIDE_ASTEROID3D_SMOOTH), 7u64, 1, out()),
        call!(bolide_asteroid3d_contains, style(BOLIDE_ASTEROID3D_SHARD), 7u64, 6, point(), out()),
        shatter(),
    ];
    for choice in [BOLIDE_ASTEROID3D_ROCKY, BOLIDE_ASTEROID3D_LOW_POLY] {
        let reach = Argument::from(9f32).or_infinite();
        calls.push(call!(bolide_asteroid3d_mesh, style(choice), 7u64, 1, mesh()));
        calls.push(call!(
            bolide_asteroid3d_cast_ray,
            style(choice),
            7u64,
            6,
            point(),
            direction(),
            reach,
            out()
        ));
    }
    calls
}

fn shatter() -> Call {
    let corners = [[0f32, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 3.0, 0.0], [0.0, 0.0, 4.0]];
    let buffer = |item, content: Argument| Argument { item: Some(item), ..content };
    let indices = Argument {
        halved_by: Some(("solid.flags", BOLIDE_MESH_16_BIT_INDICES)),
        ..buffer(("uint32_t", 1), many(&[0u32, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]))
    };
    let most = 3 * BOLIDE_SOLID_MAX_TRIANGLES;
    let solid = one(BolideMesh { vertex_count: 4, index_count: 12, ..defaults(bolide_mesh_init) })
        .with("positions", buffer(("float", 3), many(corners.as_flattened())).at_most(most))
        .with("normals", buffer(("float", 3), many(&[0f32, 1.0, 0.0])).optional().at_most(most))
        .with("tangents", buffer(("float", 4), many(&[1f32, 0.0, 0.0, 1.0])).optional().at_most(most))
        .with("uvs", buffer(("float", 2), many(&[0.5f32, 0.25])).optional().at_most(most))
        .with("colors", buffer(("uint32_t", 1), one(!0u32)).optional().at_most(most))
        .with("indices", indices.at_most(most));
    let plain = defaults(bolide_break_options_init);
    let blow = one(BolideBreakOptions { flags: BOLIDE_BREAK_CENTERED, fragment_count: 3, ..plain });
    let (meshes, hulls) = (mesh_named("meshes.flags"), mesh_named("hulls.flags").optional());
    call!(bolide_mesh_shatter, solid, one(v3(1.0, 1.0, 1.0)), 7u64, blow, 12, meshes, hulls, out(), 8, out())
}
