package template

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

type capped struct {
	codec.Def
	Delegate processor `doc:"The processor to run, on blocks in a random order. It cannot leave a block out."`
	Limit    value.Int `range:"1.." doc:"How many blocks it may change."`
}

// process does nothing, as the work waits for finish.
func (*capped) process(_ *piece, c cell) (cell, bool) { return c, true }

// finish draws from a stream of its own, seeded by the world and the piece's origin.
func (k *capped) finish(p *piece, cells []cell) {
	if len(cells) == 0 || !p.Spend(int64(len(cells))) {
		return
	}
	rand := random.NewLegacy(p.Seed()).Positional().At(p.at.Origin)
	rand.OnError(p.Fail)
	left := k.Limit.Sample(rand)
	order := make([]*cell, len(cells))
	for i := range cells {
		order[i] = &cells[i]
	}
	random.Shuffle(rand, order)
	for _, c := range order {
		if left < 1 {
			return
		}
		if changed, keep := k.Delegate.process(p, *c); keep && !changed.equals(*c) {
			*c = changed
			left--
		}
	}
}

func (c cell) equals(other cell) bool {
	return c.pos == other.pos && c.state == other.state &&
		(c.data == nil) == (other.data == nil) && (c.data == nil || c.data.String() == other.data.String())
}
