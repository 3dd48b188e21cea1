package upgrade

import (
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file writes carvers for the versions in which each had its own lava and its own blocks to cut.

// The tags that the game's own carvers cut through.
const overworldCarved, netherCarved = "overworld_carver_replaceables", "nether_carver_replaceables"

// carvedLava is the highest y at which the game's own carvers of the overworld left lava. All terrain has lava there.
const carvedLava = -56

func (w *writer) undoCarver(s site) {
	switch {
	case s.isCarver("canyon") && has(s.Get("shape"), "y_scale"):
		s.Set("yScale", s.Get("shape").Remove("y_scale"))
	case s.isCarver("cave") && has(s.node, "room_vertical_radius_multiplier"):
		w.undoCave(s.node)
	default:
		return
	}
	if s.isCarver("nether_cave") {
		s.Set("lava_level", object().Set("above_bottom", integer(10))).Set("replaceable", tagID(netherCarved))
		return
	}
	s.Set("replaceable", tagID(overworldCarved))
	if w.file.Registry == carverRegistry && resource.InGame(w.file.ID) {
		s.Set("lava_level", object().Set("above_bottom", integer(8)))
		return
	}
	// Any other may be meant for any dimension.
	s.Set("lava_level", object().Set("absolute", integer(carvedLava)))
	w.addCarved(overworldCarved, strings.Fields("#base_stone_nether #nylium #wart_blocks soul_sand soul_soil end_stone"))
}

// undoCave gives a cave the old type that had its numbers in code.
func (w *writer) undoCave(cave *node) {
	defaults := object().Set("weird_thickness_bias", boolean(false)).Set("start_vertical_radius_multiplier", decimal(1))
	const keys = "count thickness weird_thickness_bias start_vertical_radius_multiplier"
	isKind := func(kind string) bool {
		return !slices.ContainsFunc(strings.Fields(keys), func(key string) bool {
			stated := fieldOr(cave, key, defaults.Get(key))
			if typeOf(stated) == "constant" {
				stated = stated.Get("value")
			}
			return !sameValue(stated, fieldOr(caveNumbers(kind), key, defaults.Get(key)))
		})
	}
	switch {
	case isKind("nether_cave"):
		replace(cave.Get("type"), id("nether_cave"))
		w.note(Differs, cave, "", "before 26.3 a cave with the Nether's numbers leaves cave_air, and lava up to 31 blocks above the bottom")
	case !isKind("cave"):
		w.refuse(cave, v26_3, "a cave with its own count, thickness, weird_thickness_bias or start_vertical_radius_multiplier",
			"give those four the values of minecraft:cave or of minecraft:nether_cave")
	}
	removeKeys(cave, keys)
	rekey(cave, "room_vertical_radius_multiplier", "yScale")
}

// letCarve has carvers cut through the blocks of a pack's terrain, as they do in 26.3 through all but #uncarvable.
func (t *terrainWriter) letCarve(states []*node) {
	if !t.Library.Defines(t.file.Registry, t.file.ID) {
		return
	}
	uncarvable, err := t.Library.Tag(blockRegistry, resource.Qualify("uncarvable"))
	if err != nil || len(uncarvable) == 0 {
		uncarvable = []string{resource.Qualify("bedrock")}
	}
	// What the game's own terrain is made of stays as that version carves it.
	games := map[string][]string{
		overworldCarved: append([]string{"ice"}, tagChanges[overworldCarved].retired...),
		netherCarved:    append([]string{"gravel"}, tagChanges[netherCarved].retired...),
	}
	passedOver := []string{"", "air", "cave_air", "water", "lava"}
	if resource.InGame(t.file.ID) {
		passedOver = slices.Concat(passedOver, games[overworldCarved], games[netherCarved], []string{"end_stone"})
	}
	var blocks []string
	for _, state := range states {
		name := nameOf(state.Get("id"))
		if !slices.Contains(passedOver, name) && !slices.Contains(uncarvable, resource.Qualify(name)) {
			blocks = append(blocks, nameOf(t.writeState(state).Get("Name")))
		}
	}
	slices.Sort(blocks)
	for _, tag := range []string{overworldCarved, netherCarved} {
		isGames := func(block string) bool { return slices.Contains(games[tag], block) }
		t.addCarved(tag, slices.DeleteFunc(slices.Compact(slices.Clone(blocks)), isGames))
	}
}

// addCarved adds blocks and #tags to one of the game's two tags. A mod's block is optional, since
// the tag would be lost to every carver without it.
func (w *writer) addCarved(tag string, members []string) {
	values := list()
	for _, member := range members {
		switch inner, isTag := strings.CutPrefix(member, "#"); {
		case isTag:
			values.Items = append(values.Items, tagID(inner))
		case resource.HasNamespace(member):
			values.Items = append(values.Items, object().Set("id", text(member)).Set("required", boolean(false)))
		default:
			values.Items = append(values.Items, id(member))
		}
	}
	if len(members) > 0 {
		w.needed = append(w.needed, Resource{blockTagRegistry, resource.Qualify(tag), object().Set("values", values)})
	}
}

// noteCarvedLava looks for the game's carvers of the overworld in a dimension with a higher bottom.
func (t *terrainWriter) noteCarvedLava(generator *node) {
	settings := generator.Get("settings")
	if named := t.named(settingsRegistry, settings); named != nil {
		settings = named
	}
	bottom, ok := intOf(settings.Get("noise").Get("min_y"))
	if !ok || bottom+8 <= carvedLava || !t.Library.Defines(t.file.Registry, t.file.ID) {
		return
	}
	for n := range generator.Get("biome_source").All() {
		for _, carver := range itemsOf(t.named(biomeRegistry, n).Get("carvers")) {
			if carver.Is(jsontree.String) && slices.Contains([]string{"cave", "cave_extra_underground", "canyon"}, nameOf(carver)) {
				t.note(Differs, n, "give the biomes a copy of the carver under an id of your own",
					"before 26.3 the game's own caves and canyons hold lava up to y = %d here", bottom+8)
			}
		}
	}
}
