package world

import "fmt"

// A Dimension is what features can tell about the space they are placed in.
type Dimension struct {
	Name   string // its id, such as minecraft:overworld
	MinY   int32  // the lowest block
	Height int32  // the number of blocks from there up

	// The chunk generator has bounds of its own, which anchors follow. The
	// Nether's are half as high as the dimension.
	GenMinY   int32
	GenHeight int32
	SeaLevel  int32

	// LegacyRandom is set where the noise settings ask for the legacy source, as
	// the Nether's and the End's do. It decides the kind of Region.LevelRand.
	LegacyRandom bool

	// Sky is set if the dimension has sky light.
	Sky bool
	// Light is the brightness that plants find while they are placed. In the game
	// it is 0, even under the sky: a chunk is lit only after its features, and
	// nearly always has a neighbour that has given it empty light storage by then.
	Light int32
}

// The bounds that the game puts on any dimension.
const (
	lowestY  = -2032
	highestY = 2031
)

// Check reports bounds that the game would refuse.
func (d Dimension) Check() error {
	switch {
	case d.Height < 16 || d.Height%16 != 0:
		return fmt.Errorf("got height %d, want a positive multiple of 16", d.Height)
	case d.MinY%16 != 0:
		return fmt.Errorf("got min_y %d, want a multiple of 16", d.MinY)
	case d.MinY < lowestY || int64(d.MinY)+int64(d.Height)-1 > highestY:
		return fmt.Errorf("got min_y %d and height %d, want a world within y %d to %d", d.MinY, d.Height, lowestY, highestY)
	}
	return nil
}

// MaxY returns the height of the highest block.
func (d Dimension) MaxY() int32 { return d.MinY + d.Height - 1 }

// Outside reports whether y is above or below the world.
func (d Dimension) Outside(y int32) bool { return uint32(y-d.MinY) >= uint32(d.Height) }

// An Extent is what vertical anchors are resolved against.
type Extent struct{ MinY, Height, SeaLevel int32 }

// Extent takes the higher minimum and the lesser height of the world and its
// generator. The game picks the two separately, so this is not their overlap.
func (d Dimension) Extent() Extent {
	return Extent{max(d.MinY, d.GenMinY), min(d.Height, d.GenHeight), d.SeaLevel}
}

// A Stage is how far a chunk has been generated.
type Stage uint8

// The stages, in order.
const (
	StageEmpty Stage = iota
	StageStructureStarts
	StageStructureReferences
	StageBiomes
	StageTerrain
	StageFeatures
	StageInitializeLight
	StageLight
	StageSpawn
	StageFull
)

var stageNames = []string{
	"empty", "structure_starts", "structure_references", "biomes", "terrain",
	"features", "initialize_light", "light", "spawn", "full",
}

// Names lists the stages' ids without their namespace, by number.
func (Stage) Names() []string { return stageNames }

func (s Stage) String() string { return stageNames[s] }
