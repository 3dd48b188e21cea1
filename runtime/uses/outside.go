package uses

import (
	"path"
	"regexp"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
)

// GameCode is the Registry of a start in the game's code. Its ID says in words
// what places the feature, such as "saplings".
const GameCode = "game code"

// The other starts that lie outside the worldgen registries.
const (
	functions      = "function"
	biomeModifiers = "biome modifier"
)

// namedInCode lists what the game's code asks for by id, in 26.3 and before.
var namedInCode = []struct{ by, registry, ids string }{
	{"saplings", datapack.Features, `oak oak_bees_005 fancy_oak fancy_oak_bees_005 birch birch_bees_005 spruce mega_spruce
		mega_pine jungle_tree_no_vine mega_jungle_tree acacia dark_oak pale_oak_bonemeal cherry cherry_bees_005 mangrove
		tall_mangrove red_poplar orange_poplar yellow_poplar`},
	{"bone meal on an azalea", datapack.Features, "azalea_tree"},
	{"bone meal on a mushroom", datapack.Features, "huge_brown_mushroom huge_red_mushroom"},
	{"bone meal on a fungus", datapack.Features, "crimson_fungus_planted warped_fungus_planted"},
	{"bone meal on moss", datapack.Features, "moss_patch_bonemeal pale_moss_patch_bonemeal"},
	{"bone meal on nylium", datapack.Features, `nylium_bonemeal crimson_forest_vegetation_bonemeal
		warped_forest_vegetation_bonemeal nether_sprouts_bonemeal twisting_vines_bonemeal`},
	{"bone meal on grass", datapack.PlacedFeatures, "grass_bonemeal"},
	{"bone meal on grass", datapack.Features, "#can_spawn_from_bone_meal"},
	{"the dragon fight", datapack.Features, "end_gateway_delayed end_podium_active end_podium_inactive"},
	{"an End gateway with no land at its exit", datapack.Features, "end_island"},
	{"the superflat preset The Void", datapack.Biomes, "the_void"},
	{"the bonus chest option", datapack.Features, "bonus_chest"},
	{"the materials stage of terrain", datapack.Noises, `surface surface_secondary clay_bands_offset
		badlands_surface badlands_pillar badlands_pillar_roof iceberg_surface iceberg_pillar iceberg_pillar_roof`},
}

// namedInPools stands in for the game's template pools where its data lacks them.
var namedInPools = []struct{ by, ids string }{
	{"villages", `oak spruce pine acacia flower_plain patch_berry_bush patch_cactus patch_taiga_grass
		pile_hay pile_ice pile_melon pile_pumpkin pile_snow`},
	{"ancient cities", "sculk_patch_ancient_city"},
}

// placedByType gives the feature that a type of tree decorator places unasked.
var placedByType = map[string]string{"pale_moss": "pale_moss_patch"}

func (b *builder) readGameCode() {
	add := func(by, registry, ids string) {
		b.from = Resource{GameCode, by}
		for id := range strings.FieldsSeq(ids) {
			b.link(registry, id)
		}
	}
	for _, row := range namedInCode {
		add(row.by, row.registry, row.ids)
	}
	if game := b.registry.Vanilla(); game == nil || len(game.IDs(datapack.TemplatePools)) == 0 {
		for _, row := range namedInPools {
			add(row.by, datapack.PlacedFeatures, row.ids)
		}
	}
}

var (
	dataPath     = regexp.MustCompile(`(?:^|/)data/([^/]+)/(?:functions?|[^/]+/(?:biome|worldgen)_modifier)/(.+)\.(?:mcfunction|json)$`)
	placeCommand = regexp.MustCompile(`(?m)^[^#\n]*\bplace feature (\S+)`)
)

// readOtherFiles reads the packs' functions, which may run /place feature, and
// the files by which mod loaders add features to biomes.
func (b *builder) readOtherFiles() {
	for _, pack := range b.registry.Packs() {
		if pack.Vanilla {
			continue
		}
		paths, _, _ := pack.Paths() // loading has listed them before, and reported any failure
		for _, name := range paths {
			if match := dataPath.FindStringSubmatch(name); match != nil && !strings.Contains("/"+name, "/.") {
				b.readOtherFile(pack, name, match[1]+":"+match[2])
			}
		}
	}
}

func (b *builder) readOtherFile(pack *datapack.Pack, name, id string) {
	data, err := pack.ReadFile(name)
	if err != nil {
		return
	}
	if path.Ext(name) == ".mcfunction" {
		b.from = Resource{functions, id}
		for _, match := range placeCommand.FindAllSubmatch(data, -1) {
			b.link(datapack.Features, string(match[1]))
		}
	} else if root, err := jsontree.ParseLenient(name, data); err == nil {
		b.from = Resource{biomeModifiers, id}
		b.guess(root.Get("features"), datapack.PlacedFeatures)
	}
}
