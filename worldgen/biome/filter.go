package biome

import (
	"maps"
	"sync"
	"sync/atomic"

	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// maxRemembered bounds the placed features that a Filter keeps alive, since a
// script can make any number of them.
const maxRemembered = 1 << 14

// A Filter answers the biome filter from listings. It remembers its answers, as
// the question is asked for every position. It is safe for concurrent use.
type Filter struct {
	listing func(biome string) *Listing
	answers sync.Map // *placement.Placed to a map[world.Biome]bool that never changes
	stored  atomic.Int64
}

// NewFilter returns a filter that gets each biome's features from listing.
func NewFilter(listing func(biome string) *Listing) *Filter { return &Filter{listing: listing} }

// Lists implements placement.Biomes.
func (f *Filter) Lists(b world.Biome, placed *placement.Placed) bool {
	entry, _ := f.answers.Load(placed)
	known, _ := entry.(map[world.Biome]bool)
	if answer, ok := known[b]; ok {
		return answer
	}
	answer := b == world.AnyBiome || f.listing(b.String()).Has(placed)
	if known == nil && f.stored.Add(1)%maxRemembered == 0 {
		f.answers.Clear()
	}
	// Of two goroutines that get here together one loses its answer, and works it out again.
	more := map[world.Biome]bool{b: answer}
	maps.Copy(more, known)
	f.answers.Store(placed, more)
	return answer
}
