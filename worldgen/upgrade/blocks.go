package upgrade

import (
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

var renamedBlocks = map[string]string{"grass": "short_grass", "chain": "iron_chain"}

// tagOnlyKeys hold a set of blocks that had to be a tag until 26.2.
var tagOnlyKeys = []string{"cannot_replace", "infiniburn", "invalid_blocks", "replaceable", "root_replaceable", "value"}

// setKeys hold a set of blocks.
var setKeys = slices.Concat(tagOnlyKeys, []string{
	"accepted_neighbors", "blocks", "can_be_placed_on", "can_grow_through", "cannot_place_on",
	"muddy_roots_in", "replaceable_blocks", "rottable_blocks", "valid_blocks",
})

// blocksAt returns the values of s that may name a block.
func blocksAt(s site) []*node {
	var found []*node
	for _, m := range s.Members {
		if m.Value.Kind != jsontree.Object && (m.Key == "Name" || m.Key == "block" || slices.Contains(setKeys, m.Key)) {
			found = append(found, itemsOf(m.Value)...)
		}
	}
	return found
}

// A tagChange is what became of one of vanilla's block tags.
type tagChange struct {
	since Format

	renamed string // its new name, if it has one

	lost []string // the members that it lost, if it shrank
	rest string   // the tag that has them now
	all  bool     // whether rest has its other members too

	retired []string // its members, if no tag took its place
}

var (
	lostDirt = strings.Fields("grass_block podzol mycelium moss_block pale_moss_block mud muddy_mangrove_roots")
	oldDirt  = slices.Concat(strings.Fields("dirt coarse_dirt rooted_dirt"), lostDirt)
	oldStone = strings.Fields("stone granite diorite andesite tuff deepslate")
)

var tagChanges = map[string]tagChange{
	"tall_flowers":                      {since: v1_21_4, retired: strings.Fields("sunflower lilac peony rose_bush pitcher_plant")},
	"dead_bush_may_place_on":            {since: v1_21_5, renamed: "supports_dry_vegetation"},
	"plays_ambient_desert_block_sounds": {since: v1_21_6, renamed: "triggers_ambient_desert_sand_block_sounds"},

	"dirt":                         {since: v26_1, lost: lostDirt, rest: "substrate_overworld", all: true},
	"bamboo_plantable_on":          {since: v26_1, renamed: "supports_bamboo"},
	"big_dripleaf_placeable":       {since: v26_1, renamed: "supports_big_dripleaf"},
	"small_dripleaf_placeable":     {since: v26_1, renamed: "supports_small_dripleaf"},
	"dry_vegetation_may_place_on":  {since: v26_1, renamed: "supports_dry_vegetation"},
	"mushroom_grow_block":          {since: v26_1, renamed: "overrides_mushroom_light_requirement"},
	"snow_layer_can_survive_on":    {since: v26_1, renamed: "support_override_snow_layer"},
	"snow_layer_cannot_survive_on": {since: v26_1, renamed: "cannot_support_snow_layer"},
	"concrete_powder":              {since: v26_2, renamed: "concrete_powders"},

	"convertable_to_mud":         {since: v26_3, renamed: "convertible_to_mud"},
	"deepslate_ore_replaceables": {since: v26_3, lost: []string{"tuff"}, rest: "height_specific_ore_replaceables"},
	"nether_carver_replaceables": {since: v26_3, retired: slices.Concat(oldStone, oldDirt, strings.Fields(`
		netherrack basalt blackstone crimson_nylium warped_nylium nether_wart_block warped_wart_block soul_sand soul_soil`))},
	"overworld_carver_replaceables": {since: v26_3, retired: slices.Concat(oldStone, oldDirt, terracottas(), strings.Fields(`
		sand red_sand suspicious_sand sandstone red_sandstone gravel suspicious_gravel calcite water
		snow snow_block powder_snow packed_ice cinnabar sulfur potent_sulfur
		iron_ore deepslate_iron_ore raw_iron_block copper_ore deepslate_copper_ore raw_copper_block`))},
}

func terracottas() []string {
	names := []string{"terracotta"}
	for _, colour := range expandBraces(colours) {
		names = append(names, colour+"_terracotta")
	}
	return names
}

// A meaning is what an old tag stood for, in 26.3's terms: tags or blocks.
type meaning struct{ tags, blocks []string }

// meaningOf reports false if a reference to the block tag can stay as it is.
func (u *upgrader) meaningOf(tag string) (meaning, bool) {
	change, ok := tagChanges[tag]
	switch {
	case !ok:
		return meaning{}, false
	case change.all:
		return meaning{tags: []string{change.rest}}, u.era < change.since
	case change.lost != nil:
		return meaning{tags: []string{tag, change.rest}}, u.era < change.since
	case change.renamed != "":
		return meaning{tags: []string{change.renamed}}, u.declaresBefore(change.since)
	}
	// A pack that adds to a retired tag keeps it alive: see rewriteTag.
	return meaning{blocks: change.retired}, u.declaresBefore(change.since) && !u.hasFile(blockTagRegistry, tag)
}

// renameTags gives each block tag that s names its old meaning.
func (u *upgrader) renameTags(s site) {
	if typeOf(s.node) == "matching_blocks" {
		// Only a test of one tag can be joined to another.
		if m, ok := u.meaningOf(tagOf(s.Get("blocks"))); ok && len(m.tags) > 1 {
			rekey(s.node, "blocks", "tag")
			s.Set("type", id("matching_block_tag")).Set("tag", id(tagOf(s.Get("tag"))))
		}
	}
	if m, ok := u.meaningOf(nameOf(s.Get("tag"))); ok {
		retagTest(s.node, m)
	}
	for _, member := range s.Members {
		if tag := tagOf(member.Value); tag != "" && slices.Contains(setKeys, member.Key) {
			u.retagSet(member.Value, tag)
		}
	}
}

// retagTest rewrites a matching_block_tag predicate or a tag_match rule test.
func retagTest(test *node, m meaning) {
	isRule := has(test, "predicate_type")
	if !isRule && typeOf(test) != "matching_block_tag" {
		return
	}
	if len(m.tags) == 1 {
		replace(test.Get("tag"), id(m.tags[0]))
		return
	}
	if !isRule && m.blocks != nil {
		rekey(test, "tag", "blocks")
		test.Set("type", id("matching_blocks")).Set("blocks", set(m.blocks...))
		return
	}
	var tests []*node
	for _, tag := range m.tags {
		one := tagRule(tag)
		if !isRule {
			one = inTag(tag)
		}
		if offset := test.Get("offset"); offset != nil && !slices.ContainsFunc(itemsOf(offset), isNested) {
			one.Set("offset", offset.Clone())
		}
		tests = append(tests, one)
	}
	for _, block := range m.blocks {
		tests = append(tests, ruleTest("block_match").Set("block", id(block)))
	}
	if isRule {
		replace(test, joinedRules("any_of", tests...))
	} else {
		replace(test, anyOf(tests...))
	}
}

// isNested finds what no offset holds, and what could double with each copy.
func isNested(n *node) bool { return n.Kind == jsontree.Object || n.Kind == jsontree.Array }

func (u *upgrader) retagSet(holders *node, tag string) {
	switch m, ok := u.meaningOf(tag); {
	case !ok:
	case m.blocks != nil:
		replace(holders, set(m.blocks...))
	case len(m.tags) == 1:
		replace(holders, tagID(m.tags[0]))
	default:
		// A set cannot join two tags, and only one tag's meaning is such a pair.
		replace(holders, set("deepslate", "tuff"))
		if file, ok := u.stack.Original(blockTagRegistry, resource.Qualify(tag)); ok && !file.Vanilla {
			u.note(Manual, holders, "define a tag that holds both, and name it here",
				"#%s no longer holds tuff, and became a list of deepslate and tuff, without the blocks that packs add to it", tag)
		}
	}
}

// emptyMissingTags reads a tag that nobody defines as empty, where the pack's
// own version did: anywhere until 1.21.2, and in tag-only fields until 26.2.
func (u *upgrader) emptyMissingTags(s site) {
	anywhere := u.declaresBefore(v1_21_2)
	for _, m := range s.Members {
		switch {
		case m.Key == "fluids" && anywhere:
			u.emptyIfMissing(fluidTagRegistry, m.Value)
		case m.Key == "features" && s.role == biomeRole && anywhere:
			for _, step := range m.Value.Items {
				u.emptyIfMissing(placedTagRegistry, step)
			}
		case m.Key == "carvers" && s.role == biomeRole && anywhere:
			u.emptyIfMissing(tagRegistryPrefix+carverRegistry, m.Value)
		case anywhere && slices.Contains(setKeys, m.Key), u.declaresBefore(v26_2) && slices.Contains(tagOnlyKeys, m.Key):
			u.emptyIfMissing(blockTagRegistry, m.Value)
		}
	}
}

func (u *upgrader) emptyIfMissing(registry string, holders *node) {
	if tag := tagOf(holders); tag != "" && !u.stack.Has(registry, resource.Qualify(tag)) {
		fault, fix := "does not exist", "define the tag, or correct its name"
		if u.hasFile(registry, tag) {
			fault, fix = "fails to load", "mend the tag"
		}
		u.note(MissingID, holders, fix, "the tag %s %s; it counts as empty, as in the pack's own version", holders.Describe(), fault)
		replace(holders, list())
	}
}

// renameBlock gives a block its new id, if the game has renamed it.
func renameBlock(name *node) {
	if successor := renamedBlocks[nameOf(name)]; successor != "" {
		replace(name, id(successor))
	}
}
