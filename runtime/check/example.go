package check

import (
	"cmp"
	"fmt"
	"strings"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// An example is a run that a user can repeat, and the event in it that shows a fault.
type example struct {
	setting *workspace.Setting
	event   world.Event
}

// findExample tries seeds until a run of the subject has a far write or a failure
// that passes a test. It tries more of them the rarer that is expected to be in a
// chunk, and returns nil if it finds none.
func (s *subject) findExample(perChunk float64, wanted func(*world.Event) bool) *example {
	const maxSeeds, maxWork = 1 << 17, 1 << 21
	if !s.whole || s.has(costly) {
		return nil
	}
	setting := s.suit(s.placed, s.grounds()[0])
	if setting == nil {
		return nil
	}
	chunks, work := s.trialChunks(setting.Chunk), 0
	firstIn := func(setting *workspace.Setting, seed int64) (found *example) {
		s.try(setting, seed, watcher{world.OnFarWrite | world.OnFailure | world.OnWrite | world.OnEmit, func(e *world.Event) {
			work++
			if found == nil && wanted(e) {
				found = &example{setting, *e}
			}
		}})
		return found
	}
	for seed := int64(0); float64(seed) < min(256+64/perChunk, maxSeeds) && work < maxWork && s.ctx.Err() == nil; seed++ {
		setting.Chunk = chunks[seed%int64(len(chunks))]
		if firstIn(setting, seed) == nil {
			continue
		}
		// The seed shapes a preset's terrain too, so the run is made again as the user will make it.
		again := *setting
		again.Spec.Seed, again.Spec.HasSeed = seed, true
		again.World, _ = s.workspace.NewWorld(again.Spec)
		if again.World == nil {
			continue
		}
		if found := firstIn(&again, seed); found != nil {
			return found
		}
	}
	return nil
}

// describe says what happens with which seed, and gives the command that shows it, if there is one.
func (e *example) describe(s *subject, happens string) string {
	spec, chunk := e.setting.Spec, e.setting.Chunk
	text := fmt.Sprintf("seed %d, chunk %d,%d %s", spec.Seed, chunk.X, chunk.Z, happens)
	if s.placed.ID() == "" || spec.Preset == "" {
		return text
	}
	command := []string{"hzsh place", s.name, "--world", spec.Preset, "--dimension", spec.Dimension, "--biome", cmp.Or(spec.Biome, world.AnyBiome.String()),
		"--seed", fmt.Sprint(spec.Seed), "--chunk", fmt.Sprintf("%d,%d", chunk.X, chunk.Z)}
	if p := e.setting.At; p != nil {
		command = append(command, "--at", fmt.Sprintf("%d,%d,%d", p.X, p.Y, p.Z))
	}
	return text + "; with these packs: " + strings.Join(command, " ")
}

// chunk returns the chunk that the run decorated.
func (e *example) chunk() geom.ChunkPos { return e.setting.Chunk }
