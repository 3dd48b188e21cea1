package biome

import (
	"fmt"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
)

// A Listing is a biome's features by step, known by name and not yet decoded.
// Ordering needs no more, so one feature's seed can be had without decoding the
// others, and a broken feature keeps its place.
type Listing struct {
	Biome string
	Steps [][]Entry
}

// An Entry is one placed feature in a Listing. Entries with the same Name are
// the same feature; equal content does not make them so.
type Entry struct {
	Name  string         // its id, or what InlineName gives
	Place jsontree.Place // of the reference, which for a tag's member is the tag
	Source
}

// A Source supplies the definition of an Entry.
type Source interface {
	// Load decodes the placed feature, or returns what it decoded before.
	Load() (*placement.Placed, error)
	// FeatureID returns the id of the feature that is placed, or "" if that is
	// inline. It decodes nothing.
	FeatureID() string
}

// Has reports whether the biome lists the placed feature or an equal one, which
// is what the game's biome filter asks. A feature that is broken equals none.
func (l *Listing) Has(placed *placement.Placed) bool {
	id, featureID := placed.ID(), placed.Feature.Meta().ID()
	return l.hasEqual(placed, func(e Entry) bool { return e.Name == id }) ||
		l.hasEqual(placed, func(e Entry) bool { return e.FeatureID() == featureID })
}

func (l *Listing) hasEqual(placed *placement.Placed, worthDecoding func(Entry) bool) bool {
	for _, entries := range l.Steps {
		for _, entry := range entries {
			if !worthDecoding(entry) {
				continue
			}
			if listed, err := entry.Load(); err == nil && codec.Equal(listed, placed) {
				return true
			}
		}
	}
	return false
}

// InlineName names a placed feature that is written out in a biome's list. The
// brackets keep it from being anything's id.
func InlineName(biome string, step, index int) string {
	return fmt.Sprintf("%s[%d][%d]", biome, step, index)
}
