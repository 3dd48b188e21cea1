package uses

import (
	"regexp"
	"slices"
	"strings"

	"hzsh/worldgen/carver"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/placement"
)

// GameCode is the Registry of a start in the game's code. Its ID says in words
// what places the feature, such as "saplings".
const GameCode = "game code"

// The other starts that lie outside the worldgen registries.
const (
	Functions      = "function"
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
	functionPath = regexp.MustCompile(`^functions?/(.+)\.mcfunction$`)
	placeCommand = regexp.MustCompile(`(?m)^[^#\n]*\bplace feature (\S+)`)
	fillCommand  = regexp.MustCompile(`(?m)^[^#\n]*\bfillbiome(?: \S+){6} (\S+)`)
)

// readFunctions reads the packs' functions, which may run /place feature or /fillbiome.
func (b *builder) readFunctions() {
	for _, pack := range b.registry.Packs() {
		if pack.Vanilla {
			continue
		}
		files, _ := pack.DataFiles() // loading has listed them before, and reported any failure
		for _, file := range files {
			if match := functionPath.FindStringSubmatch(file.Rest); match != nil {
				text, _ := pack.ReadFile(file.Path) // one that cannot be read names nothing
				b.from = Resource{Functions, file.Namespace + ":" + match[1]}
				b.readFunction(text)
			}
		}
	}
}

func (b *builder) readFunction(text []byte) {
	for _, match := range placeCommand.FindAllSubmatch(text, -1) {
		b.link(datapack.Features, string(match[1]))
	}
	for _, match := range fillCommand.FindAllSubmatch(text, -1) {
		b.link(datapack.Biomes, string(match[1]))
	}
}

// readModifiers reads the files by which mod loaders add to biomes. One that hzsh
// cannot apply is taken to use whatever it names.
func (b *builder) readModifiers() {
	for _, m := range b.registry.Modifiers() {
		b.from = Resource{biomeModifiers, m.File.ID}
		root, _ := m.File.Tree() // nil, which names nothing, if it does not parse
		switch {
		case m.Action == mod.RemoveFeatures || m.Action == mod.RemoveCarvers || strings.Contains(m.Type, "remove"):
		case m.Skipped != "":
			b.guess(root, datapack.PlacedFeatures, datapack.Features, datapack.Carvers, datapack.Densities, datapack.Noises)
		case m.Action == mod.AddFeatures:
			b.bare[b.from] = len(m.Biomes) == 0 && len(m.Partial) == 0
			b.additions[b.from] = Route{Biomes: slices.Sorted(slices.Values(m.Biomes)), Step: m.Steps[0]}
			b.read(m.Features, shapeOf(placement.PlacedFeatures))
		case m.Action == mod.RedirectFeature:
			b.read(m.Stacked, shapeOf(feature.Features))
		default:
			b.read(m.Stacked, shapeOf(placement.PlacedFeatures))
			b.read(m.Carvers, shapeOf(carver.Carvers))
		}
	}
}
