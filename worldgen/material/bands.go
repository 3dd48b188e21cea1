package material

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
)

type bandlands struct{ codec.Def }

func (*bandlands) compile(c *compiler) {
	if c.bands == nil {
		c.bands = &bands{offset: c.flatSlot(c.noise("clay_bands_offset"))}
		c.bands.paint(c.root.FromHash("minecraft:clay_bands"))
	}
	c.emit(instruction{answer: c.bands})
}

const bandCount = 192

// bands is a world's terracotta by height. Noise moves it up and down a little.
type bands struct {
	colours [bandCount]block.State
	offset  int // the slot of that noise
}

func (*bands) absent(*Walker, int32) bool { return false }

func (b *bands) give(w *Walker) (block.State, bool) {
	return b.colours[jmath.FloorMod(w.at.Y+jmath.Round(w.flatNoise(b.offset)*4), bandCount)], true
}

func terracotta(colour string) block.State { return block.MustState(colour + "_terracotta") }

func (b *bands) paint(r *random.Stream) {
	for i := range b.colours {
		b.colours[i] = block.MustState("terracotta")
	}
	for i := int32(0); i < bandCount; i++ {
		i += r.IntN(5) + 1
		b.set(i, terracotta("orange"))
	}
	b.paintStripes(r, terracotta("yellow"), 1)
	b.paintStripes(r, terracotta("brown"), 2)
	b.paintStripes(r, terracotta("red"), 1)
	for i, left := int32(0), r.Between(9, 15); left > 0 && i < bandCount; left-- {
		b.set(i, terracotta("white"))
		if i >= 2 && r.Bool() {
			b.set(i-1, terracotta("light_gray"))
		}
		if i+1 < bandCount && r.Bool() {
			b.set(i+1, terracotta("light_gray"))
		}
		i += r.IntN(16) + 4
	}
}

func (b *bands) paintStripes(r *random.Stream, colour block.State, thinnest int32) {
	for range r.Between(6, 15) {
		width := thinnest + r.IntN(3)
		start := r.IntN(bandCount)
		for i := range width {
			b.set(start+i, colour)
		}
	}
}

// set colours a band, if the table reaches that far.
func (b *bands) set(i int32, colour block.State) {
	if i < bandCount {
		b.colours[i] = colour
	}
}
