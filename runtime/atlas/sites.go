package atlas

import (
	"cmp"
	"slices"

	"hzsh/runtime/summary"
	"hzsh/worldgen/block"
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

// A usualOrder is what the feature left in the first order, and how that fared in the others.
type usualOrder struct {
	frame   frame
	origins []geom.Pos
	blocks  []placed
	orders  int // that have been compared, itself included
}

// A placed is a mark in a list, which takes half the memory that a map does.
type placed struct {
	at     slot
	origin int32
	block  block.Block
	held   bool
}

func newUsualOrder(w *watcher) *usualOrder {
	u := &usualOrder{frame: w.frame, origins: w.origins, blocks: make([]placed, 0, len(w.marks)), orders: 1}
	for at, m := range w.marks {
		u.blocks = append(u.blocks, placed{at: at, origin: m.origin, block: m.block, held: true})
	}
	return u
}

// compare holds the blocks against the marks of another order.
func (u *usualOrder) compare(other *watcher) {
	u.orders++
	for i, b := range u.blocks {
		if there, ok := other.marks[b.at]; !ok || there.block != b.block {
			u.blocks[i].held = false
		}
	}
}

func (u *usualOrder) placements() *Placements {
	all := &Placements{Orders: u.orders, Blocks: summary.Counts{}, Total: len(u.blocks), Sites: []Site{}, columns: map[geom.Pos]bool{}}
	byOrigin := map[geom.Pos][]placed{}
	for _, b := range u.blocks {
		origin, column := u.origins[b.origin], u.frame.posOf(b.at).AtY(0)
		byOrigin[origin] = append(byOrigin[origin], b)
		all.Blocks[b.block.Name()]++
		all.columns[column] = all.columns[column] || b.held
	}
	for origin, blocks := range byOrigin {
		site := u.siteOf(origin, blocks)
		all.Held += site.BlocksHeld
		all.Sites = append(all.Sites, site)
	}
	// No two sites have one position, so the order of the map does not show.
	byDistance := nearestTo(u.frame.centre)
	slices.SortFunc(all.Sites, func(a, b Site) int { return byDistance(a.pos(), b.pos()) })
	return all
}

func (u *usualOrder) siteOf(origin geom.Pos, blocks []placed) Site {
	// The hollow of a geode or a lake is nothing that a player could look for.
	visible := slices.DeleteFunc(slices.Clone(blocks), func(b placed) bool { return b.block.Default().IsAir() })
	if len(visible) == 0 {
		visible = blocks
	}
	nearest := slices.MinFunc(visible, func(a, b placed) int {
		p, q := u.frame.posOf(a.at), u.frame.posOf(b.at)
		return cmp.Or(cmp.Compare(p.DistanceSquared(origin), q.DistanceSquared(origin)), compareHighestFirst(p, q))
	})
	pos := u.frame.posOf(nearest.at)
	site := Site{Pos: [3]int32{pos.X, pos.Y, pos.Z}, Block: nearest.block.Name(), Held: nearest.held, Blocks: len(blocks)}
	for _, b := range blocks {
		if b.held {
			site.BlocksHeld++
		}
	}
	return site
}

func (s Site) pos() geom.Pos { return geom.Pos{X: s.Pos[0], Y: s.Pos[1], Z: s.Pos[2]} }

// nearestTo orders positions by how far they are from a place, as seen from above.
func nearestTo(place geom.Pos) func(a, b geom.Pos) int {
	return func(a, b geom.Pos) int {
		return cmp.Or(cmp.Compare(a.AtY(0).DistanceSquared(place), b.AtY(0).DistanceSquared(place)), compareHighestFirst(a, b))
	}
}

func compareHighestFirst(a, b geom.Pos) int {
	return cmp.Or(cmp.Compare(b.Y, a.Y), cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z))
}
