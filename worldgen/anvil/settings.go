package anvil

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
)

// Settings are what a save records of how one of its dimensions is generated.
type Settings struct {
	Seed int64
	// Dimension is the dimension's type and generator, as the JSON that a pack of
	// the save's version would hold. It is nil if the save records none.
	Dimension *jsontree.Node
	Version   savedata.Version // of the game that last wrote the file
}

// ReadSettings reads the settings of a dimension, given by its full id, from the
// save at path. It reads no chunk. If no file holds them, the error is ErrNoSeed.
func ReadSettings(host hostfs.FS, path, dimension string) (Settings, error) {
	found, err := findLayout(host, host.Abs(path), dimension)
	if err != nil {
		return Settings{}, fmt.Errorf("%s: %w", path, err)
	}
	tree, version, err := found.settings(host)
	if err != nil {
		return Settings{}, err
	}
	settings := Settings{Seed: tree.Long("seed"), Version: version}
	if stored := tree.Compound("dimensions").Compound(dimension); stored != nil {
		settings.Dimension = asJSON(stored)
	}
	return settings, nil
}

// settings returns the compound that holds the seed and the dimensions.
func (l layout) settings(host hostfs.FS) (nbt.Compound, savedata.Version, error) {
	if l.root == "" {
		return nil, 0, ErrNoSeed
	}
	// Some servers keep the newer file once for each dimension.
	for _, name := range []string{filepath.Join(l.root, settingsFile), l.beside(settingsFile)} {
		file, err := readSettings(host, name)
		if err != nil {
			return nil, 0, err
		}
		if tree := file.Compound("data"); hasSeed(tree) {
			return tree, versionOf(file), nil
		}
	}
	level, err := readSettings(host, filepath.Join(l.root, levelFile))
	if err != nil {
		return nil, 0, err
	}
	data := level.Compound("Data")
	if tree := data.Compound("WorldGenSettings"); hasSeed(tree) {
		return tree, versionOf(data), nil
	}
	return nil, 0, ErrNoSeed
}

func hasSeed(settings nbt.Compound) bool {
	_, ok := nbt.Get[nbt.Long](settings, "seed")
	return ok
}

// asJSON returns what the game would have written for a tag, had it written JSON.
func asJSON(tag nbt.Tag) *jsontree.Node {
	switch tag := tag.(type) {
	case nbt.Byte:
		return jsontree.NewBool(tag != 0) // no number in a dimension is as narrow as a byte
	case nbt.Short:
		return jsontree.NewInt(int64(tag))
	case nbt.Int:
		return jsontree.NewInt(int64(tag))
	case nbt.Long:
		return jsontree.NewInt(int64(tag))
	case nbt.Float:
		return jsontree.NewFloat(float64(tag), 32)
	case nbt.Double:
		return jsontree.NewFloat(float64(tag), 64)
	case nbt.String:
		return jsontree.NewString(string(tag))
	case nbt.ByteArray:
		return arrayOf(tag, func(b byte) *jsontree.Node { return asJSON(nbt.Byte(b)) })
	case nbt.IntArray:
		return arrayOf(tag, func(n int32) *jsontree.Node { return jsontree.NewInt(int64(n)) })
	case nbt.LongArray:
		return arrayOf(tag, jsontree.NewInt)
	case nbt.List:
		return arrayOf(tag.Items, asJSON)
	}
	compound := tag.(nbt.Compound)
	object := jsontree.NewObject()
	for _, key := range slices.Sorted(maps.Keys(compound)) {
		object.Members = append(object.Members, jsontree.Member{Key: key, Value: asJSON(compound[key])})
	}
	return object
}

func arrayOf[T any](items []T, convert func(T) *jsontree.Node) *jsontree.Node {
	array := jsontree.NewArray()
	for _, item := range items {
		array.Items = append(array.Items, convert(item))
	}
	return array
}
