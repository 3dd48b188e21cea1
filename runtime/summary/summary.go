// Package summary reports what a placement or a decoration did, as text and as JSON.
//
// Each report is a struct that encodes as the command's JSON, and has a Render method
// for its text. The two are made in different ways. A [Placement] is one feature's run,
// which is small enough to record, so [OfPlacement] reads the run's journal and lists every
// change. A [Decoration] may cover thousands of chunks, so a [Tally] counts the writes
// as they happen, and [OfDecoration] reports the counts.
//
// When a chunk first ticks, the game removes some of the blocks that features placed,
// such as mushrooms in daylight. That is called settling here. A Placement counts such
// blocks, and marks them as not lasting. A Decoration leaves them out of its counts,
// and lists them apart.
package summary

import (
	"fmt"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
)

// World says where a run took place.
type World struct {
	Seed      int64  `json:"seed,string"`
	Dimension string `json:"dimension"`
	Biome     string `json:"biome,omitempty"`     // absent if the world has its own
	Preset    string `json:"preset,omitempty"`    // absent for any other ground
	Generated bool   `json:"generated,omitempty"` // it is the game's own terrain
	Synthetic bool   `json:"synthetic,omitempty"` // it is a preset or layers, whose figures are not a real world's
	Saved     bool   `json:"as_saved,omitempty"`  // it is a save's blocks, among which the game's features are there already
}

// WorldOf describes a world.
func WorldOf(w *workspace.World) World {
	blocks := w.Blocks()
	kind := generator.RecipeKind
	if w.Terrain() == nil {
		kind = blocks.Source().Recipe().Kind
	}
	return World{
		Seed: blocks.Seed(), Dimension: blocks.Dimension().Name, Biome: w.Label.Biome, Preset: w.Label.Preset,
		Generated: w.Terrain() != nil,
		Synthetic: kind != generator.RecipeKind && kind != anvil.RecipeKind,
		Saved:     kind == anvil.RecipeKind,
	}
}

// GroundText is what to add to a figure whose ground is not fresh terrain. It starts with a space, or is "".
func (w World) GroundText() string {
	switch {
	case w.Synthetic:
		return " of synthetic ground"
	case w.Saved:
		return " as saved"
	}
	return ""
}

// SavedText says in a sentence why features find little room in a save's own blocks.
const SavedText = "The game's features are in these blocks already, so a feature that runs again finds its own blocks in the way."

func triple(p geom.Pos) [3]int32 { return [3]int32{p.X, p.Y, p.Z} }

func posText(p [3]int32) string { return fmt.Sprintf("%d,%d,%d", p[0], p[1], p[2]) }

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
