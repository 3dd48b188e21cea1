package replay

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// savedChunks holds some chunks of a save. Those that cannot be read are nil.
type savedChunks map[geom.ChunkPos]*world.Chunk

func (s savedChunks) at(p geom.Pos) (state block.State, known bool) {
	chunk := s[p.Chunk()]
	if chunk == nil {
		return block.Air, false
	}
	return chunk.RawBlock(p), true
}

// A Likeness counts the solid blocks of one tree or vein by what a save has in their places.
type Likeness struct {
	Same    int `json:"same"`
	Covered int `json:"covered"` // by a solid block that another feature may have put there
	Missing int `json:"missing"`
}

// likenessOf passes over blocks that are not solid. Vines and leaf litter are drawn last, and
// follow the free space around a tree, so they differ wherever its neighbours are left out.
func (s savedChunks) likenessOf(changes []world.Change) (l Likeness) {
	for _, c := range changes {
		saved, known := s.at(c.Pos)
		switch {
		case !known || !c.After.BlocksMotion():
		case Kind(saved) == Kind(c.After):
			l.Same++
		case Kind(saved) != Kind(c.Before) && canCover(saved, c.After):
			l.Covered++
		default:
			l.Missing++
		}
	}
	return l
}

// canCover reports whether a saved block may have replaced ours, or have kept it out.
func canCover(saved, ours block.State) bool {
	return saved.BlocksMotion() && (saved.Family() != block.FamilyLeaves || ours.Family() == block.FamilyLeaves)
}

// missingCost is how many blocks that agree are outweighed by one that is missing. It is high
// because in a closed canopy most leaves of any tree fall on leaves.
const missingCost = 32

func (l Likeness) score() int { return l.Same - missingCost*l.Missing }

// leastScore keeps out what is so small that one of thousands of attempts gives it by chance.
const leastScore = 8

func (l Likeness) convinces() bool { return l.score() >= leastScore }
