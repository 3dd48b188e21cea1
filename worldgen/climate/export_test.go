package climate

// An Entry is a biome, and the quantised ends of its seven axes.
type Entry struct {
	Biome string
	Box   [axisCount][2]int64
}

func entryOf(biome string, b box) Entry {
	e := Entry{Biome: biome}
	for axis, s := range b {
		e.Box[axis] = [2]int64{s.min, s.max}
	}
	return e
}

// Entries returns the list of a multi_noise source, in its own order and in its tree's.
func Entries(source Source, e Edition) (listed, inTree []Entry) {
	l := source.(*multiNoise).list(e)
	for i, b := range l.boxes {
		listed = append(listed, entryOf(l.biomes[i], b))
	}
	biomes := source.Biomes(e)
	l.search().tree.eachLeaf(func(leaf *tree) { inTree = append(inTree, entryOf(biomes[leaf.biome], leaf.box)) })
	return listed, inTree
}
