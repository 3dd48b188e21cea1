package scene

import (
	"context"
	"iter"
	"slices"

	"hzsh/runtime/survey"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// Changes are blocks that a run left different, with a census of them.
type Changes struct {
	All iter.Seq[world.Change]
	census
}

// NoChanges returns those of a world that is drawn without a run.
func NoChanges() *Changes { return &Changes{All: slices.Values([]world.Change{})} }

// Listed returns the changes in a list, which were made to the world before.
func Listed(ctx context.Context, before *world.World, list []world.Change) (*Changes, error) {
	c := &Changes{All: slices.Values(list)}
	grounds := map[geom.ChunkPos]*levels{}
	for _, change := range list {
		pos := change.Pos.Chunk()
		if grounds[pos] == nil {
			chunk, err := before.Chunk(ctx, pos)
			if err != nil {
				return nil, err
			}
			grounds[pos] = highest(chunk, before.Dimension(), rock)
		}
		c.add(change, grounds[pos])
	}
	return c, nil
}

// Between returns the changes between two forks of a world. A decoration makes thousands
// in each chunk, so they are never listed, but found again whenever they are wanted.
func Between(ctx context.Context, before, after *world.World, jobs int) (*Changes, error) {
	var chunks []changedChunk
	for _, pos := range after.ChangedSince(before) {
		was, err := before.Chunk(ctx, pos)
		if err != nil {
			return nil, err
		}
		is, _ := after.Chunk(ctx, pos) // it holds what has changed
		chunks = append(chunks, changedChunk{was, was.ChangesTo(is, pos)})
	}
	c := &Changes{All: func(yield func(world.Change) bool) {
		for _, chunk := range chunks {
			for change := range chunk.changes {
				if !yield(change) {
					return
				}
			}
		}
	}}
	count := func(_ context.Context, chunk changedChunk) *census {
		part, ground := new(census), highest(chunk.before, before.Dimension(), rock)
		for change := range chunk.changes {
			part.add(change, ground)
		}
		return part
	}
	for part := range survey.InOrder(ctx, jobs, slices.Values(chunks), count) {
		c.join(part)
	}
	return c, context.Cause(ctx)
}

type changedChunk struct {
	before  *world.Chunk
	changes iter.Seq[world.Change]
}

// Largest returns the biggest group of changes that touch, if only at a corner,
// and the number of groups.
func Largest(changes []world.Change) (largest []world.Change, groups int) {
	left := make(map[geom.Pos]world.Change, len(changes))
	for _, c := range changes {
		left[c.Pos] = c
	}
	for _, first := range changes {
		if _, free := left[first.Pos]; !free {
			continue
		}
		delete(left, first.Pos)
		group := []world.Change{first}
		for i := 0; i < len(group); i++ {
			for p := range geom.Between(group[i].Pos, group[i].Pos).Grow(1, 1, 1).All() {
				if c, free := left[p]; free {
					delete(left, p)
					group = append(group, c)
				}
			}
		}
		groups++
		if len(group) > len(largest) {
			largest = group
		}
	}
	return largest, groups
}
