package noise

import (
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/vector"
)

// batchSize keeps all that a Batch works on in the processor's nearest cache.
const batchSize = 32 * vector.Lanes

// fewestForKernel is the number of points from which a kernel beats single samples.
const fewestForKernel = 3

// A Batch samples a noise at many points, with the bits that single samples have. It saves
// the points up and then goes through them a lattice at a time, which suits vector instructions.
//
// It holds scratch space, and so is for one goroutine.
type Batch struct {
	noise           stack
	xzScale, yScale float64 // of a Normal's frequencies
	out             []float32

	count      int
	indices    [batchSize]int32 // in out
	x, y, z    [batchSize]float64
	sums       [batchSize]float32
	xs, ys, zs [batchSize / vector.Lanes]pointGroup
}

// A stack is the lattices of a noise.
type stack interface {
	// addTo adds their weighted samples to the sums of a batch.
	addTo(b *Batch)
}

// A pointGroup is a point for each lane of a kernel.
//
//lint:ignore U1000 Only the kernels read and write its fields.
type pointGroup struct {
	cell         [vector.Lanes]int32 // only the low byte counts
	within, fade [vector.Lanes]float32
}

// Start prepares to give some values of out what n.At would.
func (b *Batch) Start(n *Normal, out []float32) { b.start(n, 1, 1, out) }

func (b *Batch) start(noise stack, xzScale, yScale float64, out []float32) {
	b.noise = noise
	b.xzScale = xzScale
	b.yScale = yScale
	b.out = out
	b.count = 0
}

// Add asks for the noise at a point to be stored at an index. It may not be there until Flush.
func (b *Batch) Add(index int32, x, y, z float64) {
	i := b.count
	b.indices[i] = index
	b.x[i] = x
	b.y[i] = y
	b.z[i] = z
	b.count++
	if b.count == batchSize {
		b.Flush()
	}
}

// addColumn is Add for the indices from one up to another, and blocks that rise from p in steps.
func (b *Batch) addColumn(from, to int32, p geom.Pos, step int32) {
	x, z := float64(p.X), float64(p.Z)
	for from < to {
		end := min(b.count+int(to-from), batchSize)
		for i := b.count; i < end; i++ {
			b.indices[i] = from
			b.x[i] = x
			b.y[i] = float64(p.Y)
			b.z[i] = z
			from++
			p.Y += step
		}
		b.count = end
		if b.count == batchSize {
			b.Flush()
		}
	}
}

// Flush stores the noise at all the points that have been added.
func (b *Batch) Flush() {
	if b.count == 0 {
		return
	}
	clear(b.sums[:vector.Padded(b.count)])
	b.noise.addTo(b)
	for i, index := range b.indices[:b.count] {
		b.out[index] = b.sums[i]
	}
	b.count = 0
}

func (b *Batch) suitsKernel() bool { return b.count >= fewestForKernel && vector.Enabled }

// groups returns how many hold the points. The spare lanes of the last work on old points, to no effect.
func (b *Batch) groups() int { return (b.count + vector.Lanes - 1) / vector.Lanes }

// addLocated completes a lattice whose ys have been located.
func (b *Batch) addLocated(l *lattice, xzScale float64, weight float32) {
	groups := b.groups()
	locate(b.xs[:groups], &b.x, xzScale, l.originX)
	locate(b.zs[:groups], &b.z, xzScale, l.originZ)
	addPerlin(&b.sums, b.xs[:groups], &b.ys[0], &b.zs[0], &l.permutation, weight)
}

func (n *Normal) addTo(b *Batch) {
	for i := range n.layers {
		l := &n.layers[i]
		across, up := float64(b.xzScale*l.frequency), float64(b.yScale*l.frequency)
		if b.suitsKernel() {
			locate(b.ys[:b.groups()], &b.y, up, l.lattice.originY)
			b.addLocated(&l.lattice, across, l.weight)
			continue
		}
		for j := range b.count {
			sample := l.lattice.perlin(float64(b.x[j]*across), float64(b.y[j]*up), float64(b.z[j]*across))
			b.sums[j] += float32(l.weight * sample)
		}
	}
}

// addTo is only for where kernels run.
func (n *Smeared) addTo(b *Batch) {
	for i := range n.layers {
		l := &n.layers[i]
		locateSmeared(b.ys[:b.groups()], &b.y, l.yScale, l.lattice.originY, l.smear)
		b.addLocated(&l.lattice, l.xzScale, l.weight)
	}
}
