package why

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"hzsh/runtime/replay"
	"hzsh/runtime/trace"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// An Inference names the feature that most likely placed a saved block which no order of
// chunks gave. It is no part of the history, which holds only what was run.
type Inference struct {
	Feature  string   `json:"feature"` // the outermost
	Evidence Evidence `json:"evidence"`
	Text     string   `json:"text"`

	// The rest is set for the evidence Retraced.
	Path   []string         `json:"path,omitzero"`   // from the outermost to the one that wrote
	Origin *trace.Point     `json:"origin,omitzero"` // of the one that wrote
	Chunk  *[2]int32        `json:"chunk,omitzero"`
	Blocks *replay.Likeness `json:"blocks,omitzero"`
}

// An Evidence is what an inference rests on.
type Evidence string

// The kinds of evidence, strongest first.
const (
	Retraced    Evidence = "retraced"     // an attempt from the feature's seed gives the block and those around it
	OnlyFeature Evidence = "only_feature" // no other of the biome placed such blocks nearby
	Nearest     Evidence = "nearest"      // it placed one nearer than the others did
)

// A candidate is a feature that placed blocks like the saved one when the place was generated again.
type candidate struct {
	replay.Source
	squared float64 // the distance to the nearest of those
	beside  bool    // it placed some from the block's chunk, or from a neighbour
	listed  bool    // by the block's biome
}

// candidates returns them with the one that came nearest first.
func (s *scene) candidates(biome string) (all []candidate) {
	saved := s.saved.RawBlock(s.pos)
	if isOpen(saved) {
		return nil
	}
	for _, write := range s.run.Journal.OfFeatures().Writes {
		if !write.After.Is(saved.Block()) {
			continue
		}
		root := write.By.Root
		slot := decorate.Slot{Step: int(root.Step), Index: int(root.Index)}
		squared := write.Pos.DistanceSquared(s.pos)
		i := slices.IndexFunc(all, func(c candidate) bool { return c.Slot == slot })
		if i < 0 {
			i = len(all)
			source := replay.Source{Placed: outermost(write.By), Name: write.By.Path()[0], Slot: slot}
			listed := s.save.Fresh.Registry().Lists(world.BiomeNamed(biome), source.Placed)
			all = append(all, candidate{Source: source, squared: squared, listed: listed})
		}
		all[i].squared = min(all[i].squared, squared)
		all[i].beside = all[i].beside || root.Chunk.Distance(s.pos.Chunk()) <= 1
	}
	slices.SortStableFunc(all, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.squared, b.squared), cmp.Compare(a.Name, b.Name))
	})
	return all
}

// outermost returns the placed feature of a biome that a frame of a decoration runs inside of.
func outermost(frame *trace.Frame) *placement.Placed {
	for frame.Parent != nil {
		frame = frame.Parent
	}
	return frame.Def.(*placement.Placed)
}

// placedNearby names the candidates that ran in the 3 by 3 chunks around the block.
func placedNearby(candidates []candidate) (features []string) {
	for _, c := range candidates {
		if c.beside && !slices.Contains(features, c.Name) {
			features = append(features, c.Name)
		}
	}
	return features
}

// infer returns nil if the evidence points to no feature.
func (s *scene) infer(ctx context.Context, candidates []candidate, biome string, jobs int) (*Inference, error) {
	terrain, err := s.save.Fresh.Blocks().Block(ctx, s.pos)
	if err != nil {
		return nil, err
	}
	// Where the save has the terrain's block, the difference is a feature that we ran and the
	// game did not. Where a player has been and the order was found, it is that player's work.
	if len(candidates) == 0 || replay.Kind(terrain) == replay.Kind(s.saved.RawBlock(s.pos)) || s.order() == "" {
		return nil, nil
	}
	if s.insidePiece() != "" || s.legacyChunk() != "" || s.otherTerrain() != "" || s.flow() != "" {
		return nil, nil
	}
	if found, err := s.retrace(ctx, candidates, jobs); found != nil || err != nil {
		return found, err
	}
	return s.guess(candidates, biome), nil
}

// mostRetraced is how many candidates are retraced. More meet only where several biomes do.
const mostRetraced = 3

func (s *scene) retrace(ctx context.Context, candidates []candidate, jobs int) (*Inference, error) {
	// Under another version's data the features have other seeds, and only chance could match.
	if !s.saved.RawBlock(s.pos).BlocksMotion() || s.otherData() != "" {
		return nil, nil
	}
	var sources []replay.Source
	for _, c := range candidates[:min(len(candidates), mostRetraced)] {
		sources = append(sources, c.Source)
	}
	found, err := s.save.Retrace(ctx, s.pos, sources, jobs)
	if found == nil || err != nil {
		return nil, err
	}
	entry := found.Write.Entry("decorate")
	text := fmt.Sprintf("an attempt from its seed in chunk %d,%d, at the origin %v, gives this block, and the save has %d of its %d solid blocks",
		entry.Chunk[0], entry.Chunk[1], entry.Origin, found.Same, found.Same+found.Covered+found.Missing)
	if found.Covered > 0 {
		text += fmt.Sprintf(", with others in the place of %d", found.Covered)
	}
	return &Inference{
		Feature: entry.Feature, Evidence: Retraced, Text: text,
		Path: entry.Path, Origin: entry.Origin, Chunk: entry.Chunk, Blocks: &found.Likeness,
	}, nil
}

// guess goes by the kind of block alone. It prefers the features of the block's biome, though
// a crown may reach in from another.
func (s *scene) guess(candidates []candidate, biome string) *Inference {
	name := resource.Short(s.saved.RawBlock(s.pos).Block().Name())
	listed := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !c.listed })
	where := fmt.Sprintf("when the %d chunks around were generated again", len(s.run.Chunks))
	switch len(listed) {
	case 0:
		text := fmt.Sprintf("it placed the nearest %s %s, and no feature of %s placed any", name, where, resource.Short(biome))
		return &Inference{Feature: candidates[0].Name, Evidence: Nearest, Text: text}
	case 1:
		text := fmt.Sprintf("it is the only feature of %s that placed %s %s", resource.Short(biome), name, where)
		return &Inference{Feature: listed[0].Name, Evidence: OnlyFeature, Text: text}
	}
	text := fmt.Sprintf("of the %d features of %s that placed %s %s, it came nearest", len(listed), resource.Short(biome), name, where)
	return &Inference{Feature: listed[0].Name, Evidence: Nearest, Text: text}
}
