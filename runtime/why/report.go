package why

import (
	"slices"

	"hzsh/runtime/story"
	"hzsh/runtime/trace"
)

// A Report is the story of a block. Ids and states are in full.
type Report struct {
	Pos       trace.Point `json:"pos"`
	State     string      `json:"state"` // what is there; in a save, the saved block
	Biome     string      `json:"biome,omitzero"`
	Seed      int64       `json:"seed,string"`
	Dimension string      `json:"dimension"`
	Ground    Ground      `json:"ground"`

	History []Event `json:"history"` // oldest first
	// Above is the last write to the block over an open space, if a feature made it.
	Above  *trace.Entry `json:"above,omitzero"`
	Orders *Orders      `json:"orders,omitzero"` // of a seed

	Partial bool `json:"partial,omitzero"` // some run on a script's world was not recorded

	// These are of a save.
	MatchesSave *bool   `json:"matches_save,omitzero"` // the same block, whatever its properties
	Generated   string  `json:"generated,omitzero"`    // what the seed gave
	Causes      []Cause `json:"causes,omitzero"`       // of a difference, likeliest first
	Unfinished  bool    `json:"unfinished,omitzero"`   // the game has yet to finish the chunk
	Fit         *Fit    `json:"fit,omitzero"`
	// Inferred names the feature that most likely placed a saved block which the seed did not give.
	Inferred *Inference `json:"inferred,omitzero"`
	// PlacedNearby lists the features that place blocks like a saved one which the seed did not give.
	PlacedNearby []string `json:"placed_nearby,omitzero"`
	// Unexplained says why the save beneath a script's world cannot be generated again.
	Unexplained string `json:"unexplained,omitzero"`
}

// A Ground is where a world's terrain is from.
type Ground string

// The kinds of ground.
const (
	Generated Ground = "generated"
	Saved     Ground = "save"
	Synthetic Ground = "synthetic"
)

// An Event is one thing that decided a block. At most one of its parts is set.
type Event struct {
	Stage  string `json:"stage"`
	Before string `json:"before,omitzero"`
	After  string `json:"after,omitzero"` // "" for an edit that was too large to remember

	*story.Step  // of the stages fill, materials and carvers
	*trace.Entry // of a write
}

// The stages that are not the terrain's.
const (
	stageGround     = "ground" // that was not generated
	stageFeatures   = "features"
	stageSettle     = "settle"
	stageSave       = "save" // has another block than the seed gave
	stageEdit       = "edit"
	stageUnrecorded = "unrecorded"
)

func eventOf(entry trace.Entry) Event {
	e := Event{Stage: stageEdit, Before: entry.Before, After: entry.After, Entry: &entry}
	if entry.Feature != "" {
		e.Stage = stageFeatures
	} else if entry.Call == stageSettle || entry.Call == stageUnrecorded {
		e.Stage = entry.Call
	}
	return e
}

// feature returns the last that wrote the block, or "".
func (r *Report) feature() string {
	for _, e := range slices.Backward(r.History) {
		if e.Stage == stageFeatures {
			return e.Feature
		}
	}
	return ""
}

// Orders says whether a result holds in whichever order the game decorates the chunks.
type Orders struct {
	Tried  int       `json:"tried"`
	Held   int       `json:"held"` // gave the same block, by the same feature
	Others []Outcome `json:"others"`
}

// An Outcome is what some orders gave.
type Outcome struct {
	Block   string `json:"block"`
	Feature string `json:"feature,omitzero"`
	Orders  int    `json:"orders"`
}

// A Fit is the order of decoration that came nearest to a save.
type Fit struct {
	Order  [][2]int32 `json:"order"`
	Misses int        `json:"misses"` // the blocks of the chunk that still differ, but for what ticks do
}
