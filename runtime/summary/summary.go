// Package summary reports what a placement or a decoration did, as text and as JSON.
package summary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// World says where a run took place.
type World struct {
	Seed      int64  `json:"seed,string"`
	Dimension string `json:"dimension"`
	Biome     string `json:"biome,omitempty"`  // absent if the world has its own
	Preset    string `json:"preset,omitempty"` // absent for layers or a file
}

// WorldOf describes a world.
func WorldOf(w *workspace.World) World {
	blocks := w.Blocks()
	return World{Seed: blocks.Seed(), Dimension: blocks.Dimension().Name, Biome: w.Label.Biome, Preset: w.Label.Preset}
}

// Counts is a number of blocks for each block's id.
type Counts map[string]int64

func countsOf(byBlock map[block.Block]int64) Counts {
	counts := Counts{}
	for b, n := range byBlock {
		counts[b.Name()] = n
	}
	return counts
}

func (c Counts) total() (n int64) {
	for _, count := range c {
		n += count
	}
	return n
}

// ranked returns the ids, commonest first.
func (c Counts) ranked() []string {
	return slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Or(cmp.Compare(c[b], c[a]), cmp.Compare(a, b)) })
}

// brief names the commonest few: "52 oak_leaves, 5 oak_log".
func (c Counts) brief() string {
	const most = 3
	var parts []string
	for _, id := range c.ranked()[:min(len(c), most)] {
		parts = append(parts, fmt.Sprint(c[id], " ", console.ShortID(id)))
	}
	if len(c) > most {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}

func triple(p geom.Pos) [3]int32 { return [3]int32{p.X, p.Y, p.Z} }

func posText(p [3]int32) string { return fmt.Sprintf("%d,%d,%d", p[0], p[1], p[2]) }

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
