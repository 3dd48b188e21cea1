package check

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/resource"
)

// poolFeatures returns the placed features of a template pool's elements.
func poolFeatures(file *datapack.File) []*jsontree.Node {
	root, _ := file.Tree()
	return inElements(root, "feature")
}

// inElements returns what the elements of a pool have under a key. Those of a mod's types may mean anything by it.
func inElements(pool *jsontree.Node, key string) (values []*jsontree.Node) {
	for n := range pool.All() {
		kind := idIn(n.Get("element_type"))
		if value := n.Get(key); value != nil && resource.InGame(kind) && readsKey(kind, key) {
			values = append(values, value)
		}
	}
	return values
}

func readsKey(elementType, key string) bool {
	switch resource.Short(elementType) {
	case "feature_pool_element":
		return key == "feature"
	case "single_pool_element", "legacy_single_pool_element":
		return key == "processors"
	}
	return false
}

// decodePool returns what is wrong with the features and the processors of a pool. checkWorld reads the rest.
func (c *checker) decodePool(file *datapack.File) codec.Problems {
	root, _ := file.Tree()
	return decodeElements(c.registry.Codec(), root)
}

func decodeElements(decoder codec.Codec, pool *jsontree.Node) (problems codec.Problems) {
	for _, n := range inElements(pool, "feature") {
		_, err := decoder.Decode(placement.PlacedFeatures, n)
		problems = append(problems, problemsOf(err)...)
	}
	for _, n := range inElements(pool, "processors") {
		_, err := decoder.Decode(datapack.Schema.FamilyIn(datapack.ProcessorLists), n)
		problems = append(problems, problemsOf(err)...)
	}
	return problems
}

// decodeInlinePool is decodePool for one that a structure writes out.
func (w *worldCheck) decodeInlinePool(file *datapack.File, place jsontree.Place) {
	pool := file.Part(datapack.TemplatePools, nodeAt(file, place))
	w.reportOwn(file, decodeElements(w.registry.Codec(), pool))
}
