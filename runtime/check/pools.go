package check

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
)

// poolFeatures returns the placed features of a template pool's elements, which
// are all of a pool that hzsh reads.
func poolFeatures(file *datapack.File) (features []*jsontree.Node) {
	root, _ := file.Tree()
	for n := range root.All() {
		if feature := n.Get("feature"); feature != nil && n.Get("element_type") != nil {
			features = append(features, feature)
		}
	}
	return features
}

func (c *checker) decodePool(file *datapack.File) (problems codec.Problems) {
	for _, n := range poolFeatures(file) {
		_, err := c.registry.Codec().Decode(placement.PlacedFeatures, n)
		problems = append(problems, problemsOf(err)...)
	}
	return problems
}
