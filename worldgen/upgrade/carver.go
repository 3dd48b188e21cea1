package upgrade

import (
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file holds the changes to carvers, after their "config" is unwrapped.

var carverSteps = []step{
	{
		since: v26_3, name: "yScale", message: "a carver's yScale was removed",
		instead: "write y_scale in a canyon's shape; in a cave write room_vertical_radius_multiplier, and add count and thickness",
		match: func(s site) bool {
			isOldCave := s.isCarver("cave") && !has(s.node, "room_vertical_radius_multiplier")
			isOldCanyon := s.isCarver("canyon") && !has(s.Get("shape"), "y_scale")
			return has(s.node, "yScale") && (isOldCave || isOldCanyon)
		},
		apply: (*upgrader).replaceOverworldCarver,
		undo:  (*writer).undoCarver,
	},
	{
		since: v26_3, name: "nether_cave", isType: true, message: "the carver type nether_cave was removed", instead: "use cave",
		match: func(s site) bool { return s.isCarver("nether_cave") },
		apply: (*upgrader).replaceNetherCave,
	},
}

func (s site) isCarver(name string) bool { return s.role == carverRole && typeOf(s.node) == name }

func (u *upgrader) replaceOverworldCarver(s site) {
	u.noteLavaLevel(s.Get("lava_level"))
	u.noteReplaceable(s.Get("replaceable"))
	if s.isCarver("cave") {
		spellOutCave(s.node, "cave")
	} else if shape := s.Get("shape"); shape.Is(jsontree.Object) {
		shape.Set("y_scale", s.Get("yScale"))
	}
}

// replaceNetherCave says nothing of lava_level, which this type ignored.
func (u *upgrader) replaceNetherCave(s site) {
	u.noteReplaceable(s.Get("replaceable"))
	replace(s.Get("type"), id("cave"))
	spellOutCave(s.node, "nether_cave")
}

// spellOutCave adds the numbers that a type of cave had in its code.
func spellOutCave(cave *node, kind string) {
	rekey(cave, "yScale", "room_vertical_radius_multiplier")
	for _, m := range caveNumbers(kind).Members {
		cave.Set(m.Key, m.Value)
	}
}

// caveNumbers returns the fields of 26.3 that make a cave of one of the two old types.
func caveNumbers(kind string) *node {
	numbers := func(maxCount int64, maxThickness, plateau float64) *node {
		return object().
			Set("count", typed("very_biased_to_bottom").Set("min_inclusive", integer(0)).Set("max_inclusive", integer(maxCount))).
			Set("thickness", typed("trapezoid").Set("min", decimal(0)).Set("max", decimal(maxThickness)).Set("plateau", decimal(plateau)))
	}
	if kind == "nether_cave" {
		return numbers(9, 6, 2).Set("start_vertical_radius_multiplier", decimal(5))
	}
	return numbers(14, 3, 1).Set("weird_thickness_bias", boolean(true))
}

// noteLavaLevel passes vanilla's level, which the lava of the aquifers covers.
func (u *upgrader) noteLavaLevel(level *node) {
	aboveBottom, _ := intOf(level.Get("above_bottom"))
	absolute, _ := intOf(level.Get("absolute"))
	if level != nil && aboveBottom != 8 && absolute != -56 {
		u.note(Differs, level, "",
			"carvers have no lava_level since 26.3; caves hold lava only where the terrain around them would")
	}
}

// noteReplaceable passes vanilla's two tags, which held nearly all that terrain is made of.
func (u *upgrader) noteReplaceable(blocks *node) {
	tag := tagOf(blocks)
	u.noteMissingReplaceable(blocks)
	isVanillas := slices.Contains([]string{overworldCarved, netherCarved}, tag)
	if file, ok := u.stack.Original(blockTagRegistry, resource.Qualify(tag)); isVanillas && ok && !file.Vanilla {
		isVanillas = !isSet(file.Root.Get("replace"))
	}
	if blocks != nil && !isVanillas {
		u.note(Differs, blocks, "",
			"carvers have no replaceable since 26.3; they cut through every block but those in #minecraft:uncarvable")
	}
}

// noteMissingReplaceable speaks for the decoder, which never sees the key.
func (u *upgrader) noteMissingReplaceable(blocks *node) {
	tag := tagOf(blocks)
	if _, changed := tagChanges[tag]; tag == "" || changed || u.stack.Has(blockTagRegistry, resource.Qualify(tag)) {
		return
	}
	const fix = "define the tag, or correct its name"
	if u.file.allFrom(v1_21_2) && !u.file.Declared.Mod {
		u.note(Refused, blocks, fix, "the tag %s does not exist or fails to load", blocks.Describe())
	} else {
		u.note(MissingID, blocks, fix, "the tag %s does not exist or fails to load, so in the game this carves nothing", blocks.Describe())
	}
}

const oldCarverKeys = "yScale lava_level replaceable debug_settings"

// dropOldCarverKeys leaves a mod's type its keys, since the mod may still read them.
func dropOldCarverKeys(carver *node) {
	if !isModded(carver) {
		removeKeys(carver, oldCarverKeys)
	}
}
