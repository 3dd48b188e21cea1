package world

import "hzsh/worldgen/block"

// replaceKernel is replace in AVX2.
//
//go:noescape
func replaceKernel(blocks *[SectionVolume]block.State, rows []sectionRow, from, to block.State) (left, count int)
