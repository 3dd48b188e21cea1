package check

import (
	"fmt"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
)

// checkDuplicateKeys reports each key that an object has twice with different values.
func (c *checker) checkDuplicateKeys() {
	for _, pack := range c.packs() {
		for _, f := range c.duplicateKeysIn(pack.Meta) {
			f.Resource = pack.Name
			f.pack = pack
			c.add(f)
		}
		for _, file := range pack.Files() {
			if file.Registry != datapack.Templates && !pack.Vanilla {
				root, _ := file.Original() // nil, which has no keys, if it does not parse
				c.add(c.duplicateKeysIn(root)...)
			}
		}
	}
}

func (c *checker) duplicateKeysIn(root *jsontree.Node) (findings []Finding) {
	const most = 100 // in one file, since finding a place's line takes a pass over the text
	for n := range root.All() {
		if len(n.Members) < 2 {
			continue
		}
		earlier := map[string]*jsontree.Node{}
		for _, m := range n.Members {
			lost := earlier[m.Key]
			earlier[m.Key] = m.Value
			if lost == nil || isComment(m.Key) || jsontree.Equal(lost, m.Value) {
				continue
			}
			line, _ := lost.Place.LineColumn()
			message := fmt.Sprintf("duplicate key %q: the last one wins, so %s on line %d is lost", m.Key, lost.Describe(), line)
			findings = append(findings, c.at(m.Place, Warning, duplicateKey, message, "keep one of the two"))
			if len(findings) == most {
				return findings
			}
		}
	}
	return findings
}
