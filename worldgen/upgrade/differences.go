package upgrade

import "slices"

// A difference is a change in what a type does, which no upgrade can undo.
type difference struct {
	since   Format // or the first release known to have it
	types   []string
	applies func(*node) bool // nil means always
	message string
}

var differences = []difference{
	{v26_2, []string{"lake"}, nil, "lakes lie 8 blocks further north and west since 26.2"},
	{v26_3, []string{"root_system"}, nil, "root_system now stops climbing above the world's surface"},
	{v26_3, []string{"huge_brown_mushroom", "huge_red_mushroom"}, nil, "huge mushrooms now replace only air and #replaceable_by_mushrooms"},
	{v26_3, []string{"underwater_magma"}, nil, "underwater_magma must now be hidden by full faces"},
	{v26_3, []string{"sculk_patch"}, nil, "sculk spreads by other rules since 26.3"},
	{v26_3, []string{"geode", "freeze_top_layer", "noise_based_count", "noise_threshold_count", "noise", "dual_noise", "noise_threshold"}, nil,
		"noise has single precision since 26.3, which can move a block at a threshold"},
	{v26_3, []string{"ore"}, usesChangedSine, "the sine table's rounding has changed, which can move a block in veins of this size"},
	{v26_3, []string{"simple_block"}, placesDoublePlant, "a double plant may now overwrite a replaceable block above it"},
}

func (u *upgrader) noteDifferences(s site) {
	kind := typeOf(s.node)
	for _, d := range differences {
		if u.era < d.since && slices.Contains(d.types, kind) && (d.applies == nil || d.applies(s.node)) {
			u.note(Differs, s.node, "", "%s", d.message)
		}
	}
}

func usesChangedSine(ore *node) bool {
	size, _ := intOf(ore.Get("size"))
	return size > 0 && size%16 == 0
}

var doublePlants = []string{
	"large_fern", "lilac", "peony", "pitcher_plant", "rose_bush", "small_dripleaf", "sunflower", "tall_grass", "tall_seagrass",
}

func placesDoublePlant(feature *node) (found bool) {
	walk(site{node: feature.Get("to_place")}, "", func(s site) {
		found = found || slices.Contains(doublePlants, nameOf(s.Get("id")))
	})
	return found
}
