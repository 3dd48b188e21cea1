package replay

import "hzsh/worldgen/block"

// Kind returns the block that a state counts as when a save is compared. The kinds of air
// are one: players cannot tell them apart, and the Nether's caves changed theirs in 26.3.
func Kind(s block.State) block.Block {
	if s.IsAir() {
		return block.Air.Block()
	}
	return s.Block()
}

var (
	fluids    = block.Matching("water lava bubble_column")
	mushrooms = block.Matching("brown_mushroom red_mushroom")
)

// Flowed reports whether a fluid that has run since generation would turn ours into saved.
func Flowed(ours, saved block.State) bool { return fluids.Has(saved) && !ours.BlocksMotion() }

// isMiss reports whether another order of chunks is wanted to turn ours into saved.
// No order accounts for what ticks do: fluids run, and mushrooms die of the light.
func isMiss(ours, saved block.State) bool {
	if ours == saved || Kind(ours) == Kind(saved) {
		return false
	}
	return !Flowed(ours, saved) && !(mushrooms.Has(ours) && saved.IsAir())
}
