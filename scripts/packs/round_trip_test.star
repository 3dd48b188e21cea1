"""JSON, definitions and Starlark say the same."""

load("../lib/parity.star", "use_vanilla")

def test_every_vanilla_resource_decodes_from_its_own_json():
    """specified: to_json and decode undo each other."""
    use_vanilla()
    terrain = [noises, densities, materials, carvers, biome_sources, noise_settings, dimension_types, dimensions, world_presets]
    for module in [features, placed_features, states, processor_lists, biomes] + terrain:
        assert.true(module.ids())
        for id in module.ids():
            definition = module.get(id)
            assert.eq(module.decode(definition.to_json()), definition, id)
