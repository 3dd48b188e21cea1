package replay

import (
	"cmp"
	"context"
	"slices"

	"hzsh/worldgen/anvil"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

// A sample is the chunks of a save that are to be compared.
type sample struct {
	patches  [][]geom.ChunkPos
	chunks   int // in all the patches
	saved    int // that they were chosen from
	leftOut  LeftOut
	versions []savedata.Version // of the chosen chunks, oldest first
}

// patchRadius bounds a patch. Each needs a margin of two chunks, so small ones cost much
// for little, and a few large ones would show few biomes.
const patchRadius = 3

// patience is how many chunks are looked at for each that is wanted, before a save
// counts as having no more to offer.
const patience = 200

// choose takes up to a number of chunks, in patches that are scattered over the saved ones.
func choose(ctx context.Context, records *Records, saved []geom.ChunkPos, wanted int, touched bool) (*sample, error) {
	s := &sample{saved: len(saved)}
	unseen := make(map[geom.ChunkPos]bool, len(saved))
	for _, pos := range saved {
		unseen[pos] = true
	}
	for _, centre := range shuffled(saved) {
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
		if s.chunks == wanted || (s.saved-len(unseen))/patience >= wanted {
			break
		}
		if !unseen[centre] {
			continue
		}
		var patch []geom.ChunkPos
		for _, pos := range outward(centre) {
			if !unseen[pos] || s.chunks == wanted {
				continue
			}
			delete(unseen, pos)
			if s.admit(records, pos, touched) {
				patch = append(patch, pos)
			}
			if len(patch) == 0 {
				break // a patch starts from a chunk that can be compared
			}
		}
		if len(patch) > 0 {
			s.patches = append(s.patches, patch)
		}
		if len(records.known) > maxRecords {
			clear(records.known)
		}
	}
	slices.Sort(s.versions)
	return s, nil
}

// maxRecords bounds those that are kept while a large save is gone through.
const maxRecords = 1 << 14

// shuffled returns the chunks in an order that has nothing to do with what they hold.
func shuffled(chunks []geom.ChunkPos) []geom.ChunkPos {
	chunks = slices.Clone(chunks)
	stream := random.NewXoroshiro(0)
	for i := len(chunks) - 1; i > 0; i-- {
		j := stream.IntN(int32(i + 1))
		chunks[i], chunks[j] = chunks[j], chunks[i]
	}
	return chunks
}

// outward lists the chunks that a patch may have, nearest its centre first.
func outward(centre geom.ChunkPos) []geom.ChunkPos {
	return slices.SortedStableFunc(Around(centre, patchRadius).All(), func(a, b geom.ChunkPos) int {
		return cmp.Compare(a.Distance(centre), b.Distance(centre))
	})
}

// admit counts a chunk as chosen or as left out.
func (s *sample) admit(records *Records, pos geom.ChunkPos, touched bool) bool {
	// Features read and write in the neighbours, so what touched those has touched this.
	anyAround := func(test func(anvil.Record) bool) bool {
		for near := range Around(pos, 1).All() {
			if record, _ := records.Of(near); test(record) {
				return true
			}
		}
		return false
	}
	record, err := records.Of(pos)
	switch {
	case err != nil:
		s.leftOut.Damaged++
	case record.Stage < world.StageFull:
		s.leftOut.Unfinished++
	case anyAround(func(r anvil.Record) bool { return r.Stage == world.StageEmpty }):
		// The game finishes no chunk without its neighbours, so a tool has cut those out.
		s.leftOut.Edge++
	case !touched && record.Inhabited > 0:
		s.leftOut.Players++
	case !touched && anyAround(func(r anvil.Record) bool { return len(r.References) > 0 }):
		s.leftOut.Structures++
	case !touched && anyAround(func(r anvil.Record) bool { return r.Legacy }):
		s.leftOut.Upgraded++
	default:
		s.chunks++
		if !slices.Contains(s.versions, record.Version) {
			s.versions = append(s.versions, record.Version)
		}
		return true
	}
	return false
}
