package biome

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hzsh/worldgen/suggest"
)

// The steps of decoration, in the order that they run. A biome may have more
// lists of features than there are names.
const (
	RawGeneration = iota
	Lakes
	LocalModifications
	UndergroundStructures
	SurfaceStructures
	Strongholds
	UndergroundOres
	UndergroundDecoration
	FluidSprings
	VegetalDecoration
	TopLayerModification
)

// Steps gives the game's name for each step.
var Steps = [...]string{
	RawGeneration:         "raw_generation",
	Lakes:                 "lakes",
	LocalModifications:    "local_modifications",
	UndergroundStructures: "underground_structures",
	SurfaceStructures:     "surface_structures",
	Strongholds:           "strongholds",
	UndergroundOres:       "underground_ores",
	UndergroundDecoration: "underground_decoration",
	FluidSprings:          "fluid_springs",
	VegetalDecoration:     "vegetal_decoration",
	TopLayerModification:  "top_layer_modification",
}

// StepName returns the game's name for a step, or "step 11" for one that has none.
func StepName(step int) string {
	if step < len(Steps) {
		return Steps[step]
	}
	return "step " + strconv.Itoa(step)
}

// A NamedStep is a field that holds one of the Steps, written by its name.
type NamedStep uint8

// Names implements codec.Enum.
func (NamedStep) Names() []string { return Steps[:] }

// ParseStep reads a step's number, or its name in either case. A biome may have
// more steps than have names.
func ParseStep(text string) (int, error) {
	if number, err := strconv.ParseUint(text, 10, 16); err == nil {
		return int(number), nil
	}
	if step := slices.Index(Steps[:], strings.ToLower(text)); step >= 0 {
		return step, nil
	}
	if hint := suggest.Hint(text, Steps[:]); hint != "" {
		return 0, fmt.Errorf("unknown decoration step %q%s", text, hint)
	}
	return 0, fmt.Errorf("got %.40q, want a number or one of %s", text, strings.Join(Steps[:], ", "))
}
