package atlas

import (
	"cmp"
	"maps"
	"slices"

	"hzsh/runtime/summary"
	"hzsh/worldgen/geom"
)

// Placements is what a feature left within a map, when chunks are decorated by x and then z.
// A block has held if the feature left that same block there in every other order too.
type Placements struct {
	Orders int            `json:"orders"`
	Blocks summary.Counts `json:"blocks"`
	Total  int            `json:"total"`
	Held   int            `json:"held"`
	Sites  []Site         `json:"sites"` // nearest to the middle first

	columns map[geom.Pos]bool // those with any block, at y 0; true if one of them held
}

// A Site is the lasting blocks of one run of the feature: a tree, or a vein of ore.
type Site struct {
	Pos        [3]int32 `json:"pos"` // of the block nearest to where it started
	Block      string   `json:"block"`
	Held       bool     `json:"held"` // that block did
	Blocks     int      `json:"blocks"`
	BlocksHeld int      `json:"blocks_held"`
}

// placements holds the marks of the usual order against those of the others.
func (p *Plan) placements(usual map[geom.Pos]mark, others []map[geom.Pos]mark) *Placements {
	all := &Placements{Orders: 1 + len(others), Blocks: summary.Counts{}, Total: len(usual), Sites: []Site{}, columns: map[geom.Pos]bool{}}
	held := map[geom.Pos]bool{}
	byOrigin := map[geom.Pos][]geom.Pos{}
	for pos, m := range usual {
		held[pos] = !slices.ContainsFunc(others, func(other map[geom.Pos]mark) bool {
			there, ok := other[pos]
			return !ok || there.block != m.block
		})
		byOrigin[m.origin] = append(byOrigin[m.origin], pos)
		all.Blocks[m.block.Name()]++
		all.columns[pos.AtY(0)] = all.columns[pos.AtY(0)] || held[pos]
	}
	sites := map[geom.Pos]Site{}
	for origin, blocks := range byOrigin {
		// The hollow of a geode or a lake is nothing that a player could look for.
		visible := slices.DeleteFunc(slices.Clone(blocks), func(pos geom.Pos) bool { return usual[pos].block.Default().IsAir() })
		if len(visible) == 0 {
			visible = blocks
		}
		pos := slices.MinFunc(visible, func(a, b geom.Pos) int {
			return cmp.Or(cmp.Compare(a.DistanceSquared(origin), b.DistanceSquared(origin)), compareHighestFirst(a, b))
		})
		site := Site{Pos: [3]int32{pos.X, pos.Y, pos.Z}, Block: usual[pos].block.Name(), Held: held[pos], Blocks: len(blocks)}
		for _, each := range blocks {
			if held[each] {
				site.BlocksHeld++
			}
		}
		all.Held += site.BlocksHeld
		sites[pos] = site
	}
	for _, pos := range slices.SortedFunc(maps.Keys(sites), nearestTo(p.frame.centre)) {
		all.Sites = append(all.Sites, sites[pos])
	}
	return all
}

// nearestTo orders positions by how far they are from a place, as seen from above.
func nearestTo(place geom.Pos) func(a, b geom.Pos) int {
	return func(a, b geom.Pos) int {
		return cmp.Or(cmp.Compare(a.AtY(0).DistanceSquared(place), b.AtY(0).DistanceSquared(place)), compareHighestFirst(a, b))
	}
}

func compareHighestFirst(a, b geom.Pos) int {
	return cmp.Or(cmp.Compare(b.Y, a.Y), cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z))
}
