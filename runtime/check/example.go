package check

import (
	"fmt"

	"hzsh/runtime/place"
	"hzsh/runtime/scenario"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// An example is a run that a user can repeat, and the event in it that shows a fault.
type example struct {
	where scenario.Request
	event world.Event
}

// findExample tries seeds until a run of the subject has a far write or a failure
// that passes a test. It tries more of them the rarer that is expected to be in a
// chunk, and returns nil if it finds none.
func (s *subject) findExample(perChunk float64, wanted func(*world.Event) bool) *example {
	const maxSeeds, maxWork = 1 << 17, 1 << 21
	if !s.whole || s.has(costly) {
		return nil
	}
	chosen := s.choose(s.placed, s.trialWorlds()[0], nil) // not on plots, which no command can make
	if chosen == nil {
		return nil
	}
	work := 0
	firstWanted := func(w *workspace.World, chunk geom.ChunkPos) (found *world.Event) {
		const kinds = world.OnFarWrite | world.OnFailure | world.OnWrite | world.OnEmit
		s.try(chosen, w, chunk, world.ObserverFunc(kinds, func(e *world.Event) {
			work++
			if found == nil && wanted(e) {
				found = new(*e)
			}
		}))
		return found
	}
	chunks := s.trialChunks(chosen.Chunk)
	seeds := min(256+64/perChunk, maxSeeds)
	for seed := int64(0); float64(seed) < seeds && work < maxWork && s.ctx.Err() == nil; seed++ {
		chunk := chunks[seed%int64(len(chunks))]
		if firstWanted(chosen.World.ForkWithSeed(seed), chunk) == nil {
			continue
		}
		// The seed shapes a preset's terrain too, so the run is made again as the user will make it.
		w, err := chosen.WorldOfSeed(seed)
		if err != nil {
			continue
		}
		if event := firstWanted(w, chunk); event != nil {
			where := chosen.Pinned(seed, chunk)
			where.At = chosen.Features[0].At
			return &example{where, *event}
		}
	}
	return nil
}

// chunk returns the chunk that the run decorated.
func (e *example) chunk() geom.ChunkPos { return *e.where.Chunk }

// describe says what happens with which seed, and gives the command that shows it, if there is one.
func (e *example) describe(s *subject, happens string) string {
	text := fmt.Sprintf("seed %d, chunk %d,%d %s", e.where.Spec.Seed, e.chunk().X, e.chunk().Z, happens)
	where := e.where
	where.PacksImplied = true // so that a finding does not depend on where the packs lie
	command := place.Request{Where: where, What: s.placed}.Command()
	if command == "" || where.Spec.Preset == "" {
		return text
	}
	return text + "; with these packs: " + command
}
