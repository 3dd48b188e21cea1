package upgrade

import (
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// This file upgrades structures, their sets, the fields of template pools, and superflat presets.

const (
	structureSetRegistry = "worldgen/structure_set"
	poolRegistry         = "worldgen/template_pool"
	flatPresetRegistry   = "worldgen/flat_level_generator_preset"
)

var (
	gainedJigsawKeys = []gainedKey{
		{v1_20_3, "pool_aliases", ""}, {v1_21, "dimension_padding", "0"}, {v1_21, "liquid_settings", "apply_waterlogging"},
	}
	gainedElementKeys = []gainedKey{{v1_21, "override_liquid_settings", ""}}
)

// These took their default in place of a bad value until 1.20.5.
var (
	structureOptionals = []optional{
		{"terrain_adaptation", isOneOf("none", "bury", "beard_thin", "beard_box")},
		{"start_jigsaw_name", isID},
		{"project_start_to_heightmap", isOneOf(world.WorldSurface.Names()...)},
	}
	siteOptionals = []optional{
		{"frequency", isFraction},
		{"frequency_reduction_method", isOneOf("default", "legacy_type_1", "legacy_type_2", "legacy_type_3")},
		{"locate_offset", isTriple(within(-15, 15))},
		{"spread_type", isOneOf("linear", "triangular")},
		{"exclusion_zone", isExclusionZone},
	}
)

func isExclusionZone(zone *node) bool {
	return isID(zone.Get("other_set")) && within(1, 16)(zone.Get("chunk_count"))
}

func isID(n *node) bool {
	if !isString(n) {
		return false
	}
	_, err := resource.ParseFull(n.Text)
	return err == nil
}

// overridingSpawns returns those of a structure's spawn_overrides.
func overridingSpawns(structure *node) (spawns []*node) {
	for _, override := range structure.Get("spawn_overrides").Children() {
		spawns = append(spawns, itemsOf(override.Get("spawns"))...)
	}
	return objectsAmong(spawns)
}

// elementsIn returns the elements of a pool, with those in lists and in a fallback that is written out.
func elementsIn(pool *node) (elements []*node) {
	for n := range pool.All() {
		if has(n, "element_type") && !hasModsType(n) {
			elements = append(elements, n)
		}
	}
	return elements
}

// asDimension returns a dimension around a superflat preset's settings, which are converted as a dimension's are.
func asDimension(settings *node) *node {
	return object().Set("generator", typed("flat").Set("settings", settings))
}

func (u *upgrader) upgradeStructure(structure *node) {
	for _, spawn := range overridingSpawns(structure) {
		u.joinCounts(spawn)
	}
	if isModded(structure) {
		return
	}
	for _, field := range structureOptionals {
		u.dropForgiven(structure, field.path, field.valid)
	}
	u.mendBiomeSet(structure.Get("biomes"))
	if typeOf(structure) == "jigsaw" {
		u.dropGained(structure, gainedJigsawKeys)
		u.upgradePart(poolRegistry, structure.Get("start_pool"))
	}
}

func (u *upgrader) upgradeStructureSet(set *node) {
	for _, entry := range itemsOf(set.Get("structures")) {
		u.upgradePart(structureRegistry, entry.Get("structure"))
	}
	if sites := set.Get("placement"); !isModded(sites) {
		for _, field := range siteOptionals {
			u.dropForgiven(sites, field.path, field.valid)
		}
		u.mendBiomeSet(sites.Get("preferred_biomes"))
	}
}

func (u *upgrader) upgradePool(pool *node) {
	for _, element := range elementsIn(pool) {
		u.dropGained(element, gainedElementKeys)
	}
}

func (u *upgrader) upgradeFlatPreset(preset *node) {
	renameBlock(preset.Get("display"))
	if settings := preset.Get("settings"); settings != nil {
		dimension := asDimension(settings)
		dimension.Place = settings.Place
		u.upgradePart(dimensionRegistry, dimension)
		preset.Set("settings", dimension.Get("generator").Get("settings"))
	}
}

// upgradePart upgrades a member of another registry that the file writes out. It leaves an id as it is.
func (u *upgrader) upgradePart(registry string, part *node) {
	if !part.Is(jsontree.Object) {
		return
	}
	file := u.file
	file.Registry = registry
	file.Root = part
	upgraded, notes := Apply(file, u.stack)
	replace(part, upgraded)
	for _, note := range notes {
		u.notes = addNote(u.notes, note)
	}
}

// mendBiomeSet is for a tag that 26.3 would refuse: one that became an attribute, or one that
// nobody defines, which was empty until 1.21.2.
func (u *upgrader) mendBiomeSet(biomes *node) {
	tag := tagOf(biomes)
	if t, wasRetired := attributeTagNamed(tag); wasRetired && u.file.lowest() < v1_21_11 {
		u.note(Manual, biomes, "", "the biome tag #%s was removed in 1.21.11, so its biomes are listed", tag)
		replace(biomes, list(u.biomesIn(t)...))
		return
	}
	if tag == "" || u.file.lowest() >= v1_21_2 {
		return
	}
	if !u.hasFile(biomeTagRegistry, tag) && !u.stack.Has(biomeTagRegistry, resource.Qualify(tag)) {
		u.note(Manual, biomes, "load the pack that defines it, and upgrade again",
			"no pack defines the biome tag %s, which 26.3 would refuse; it becomes an empty list", biomes.Describe())
		replace(biomes, list())
	}
}
