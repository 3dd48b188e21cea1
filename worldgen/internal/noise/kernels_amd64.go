package noise

// These need AVX2, and at least one group.

// locate finds coordinates, times a scale, on one axis of a lattice.
//
//go:noescape
func locate(points []pointGroup, coordinates *[batchSize]float64, scale, origin float64)

// locateSmeared is smearedLayer.locateY.
//
//go:noescape
func locateSmeared(points []pointGroup, coordinates *[batchSize]float64, scale, origin, smear float64)

// addPerlin adds a weighted sample of a lattice to the sum of each located point.
//
//go:noescape
func addPerlin(sums *[batchSize]float32, xs []pointGroup, ys, zs *pointGroup, p *permutation, weight float32)
