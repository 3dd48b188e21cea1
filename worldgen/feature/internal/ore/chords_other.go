//go:build !amd64

package ore

import "hzsh/worldgen/world"

func chordKernel(*world.Cells, []ball) (sure bool) {
	panic("ore: vector.Enabled is set, but there are no kernels here")
}
