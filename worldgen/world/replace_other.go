//go:build !amd64

package world

import "hzsh/worldgen/block"

func replaceKernel(*[SectionVolume]block.State, []sectionRow, block.State, block.State) (left, count int) {
	panic("world: vector.Enabled is set, but there are no kernels here")
}
