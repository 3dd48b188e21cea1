package generator

import "hzsh/worldgen/material"

// MaterialRule returns what the dimension's rock becomes, or nil if its generator has no such rule.
func (d *Dimension) MaterialRule() material.Rule {
	if g, ok := d.Generator.(*noiseGenerator); ok {
		return g.Settings.MaterialRule
	}
	return nil
}
