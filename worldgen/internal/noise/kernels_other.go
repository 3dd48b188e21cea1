//go:build !amd64

package noise

// There are no kernels here. Nothing calls these, since vector.Enabled is false.

const noKernel = "noise: this processor has no kernels"

func locate([]pointGroup, *[batchSize]float64, float64, float64)                 { panic(noKernel) }
func locateSmeared([]pointGroup, *[batchSize]float64, float64, float64, float64) { panic(noKernel) }

func addPerlin(*[batchSize]float32, []pointGroup, *pointGroup, *pointGroup, *permutation, float32) {
	panic(noKernel)
}
