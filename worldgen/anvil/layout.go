package anvil

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/resource"
)

// The files that hold a save's seed, before 26.1 and since.
const (
	levelFile    = "level.dat"
	settingsFile = "data/minecraft/world_gen_settings.dat"
)

// A layout says where one dimension's files are.
type layout struct {
	root    string // the save's folder; "" for region files on their own
	regions string
}

// beside returns the path of a neighbour of the region folder.
func (l layout) beside(name string) string { return filepath.Join(filepath.Dir(l.regions), name) }

// legacyFolders gives where the game's own dimensions were before 26.1.
var legacyFolders = map[string]string{
	"minecraft:overworld":  "region",
	"minecraft:the_nether": "DIM-1/region",
	"minecraft:the_end":    "DIM1/region",
}

func findLayout(host hostfs.FS, location, dimension string) (layout, error) {
	info, err := host.Stat(location)
	if err != nil {
		return layout{}, errors.Unwrap(err)
	}
	if !info.IsDir() {
		if _, isRegion := regionCorner(info.Name()); !isRegion && info.Name() != levelFile {
			return layout{}, errors.New("got a file, want a save's folder, its level.dat, or a region file named r.X.Z.mca")
		}
		location = filepath.Dir(location)
	}
	id, err := resource.ParseFull(dimension)
	if err != nil {
		return layout{}, err
	}
	folders := regionFolders(host.Folder(location))
	switch {
	case folders[id] != "":
		return layout{root: location, regions: filepath.Join(location, folders[id])}, nil
	case holdsRegions(host.Folder(location), "."):
		return layout{regions: location}, nil
	case len(folders) == 0:
		return layout{}, errors.New("found no region files (r.X.Z.mca), want a Java Edition save")
	}
	saved := strings.Join(slices.Sorted(maps.Keys(folders)), ", ")
	return layout{}, fmt.Errorf("got dimension %s, want one that the save has: %s", id, saved)
}

// regionFolders returns the region folder of each dimension that a save has.
// Where both layouts are present, the newer one wins.
func regionFolders(save fs.FS) map[string]string {
	folders := map[string]string{}
	for id, folder := range legacyFolders {
		if holdsRegions(save, folder) {
			folders[id] = folder
		}
	}
	// An id's path may have slashes. Globbing follows symbolic links, as the game does.
	for depth := 1; depth <= maxIDDepth; depth++ {
		matches, _ := fs.Glob(save, "dimensions/*/"+strings.Repeat("*/", depth)+"region")
		for _, folder := range matches {
			if holdsRegions(save, folder) {
				folders[strings.Replace(strings.TrimPrefix(path.Dir(folder), "dimensions/"), "/", ":", 1)] = folder
			}
		}
	}
	return folders
}

const maxIDDepth = 4

func holdsRegions(fsys fs.FS, folder string) bool {
	entries, _ := fs.ReadDir(fsys, folder)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		_, ok := regionCorner(entry.Name())
		return ok
	})
}

// ErrNoSeed is the error of [Save.Seed] where no file holds the seed.
var ErrNoSeed = errors.New("found no seed in world_gen_settings.dat or level.dat")

// Seed reads the world's seed.
func (s *Save) Seed() (int64, error) {
	settings, _, err := s.layout.settings(s.host)
	return settings.Long("seed"), err
}

// readSettings returns nil for a file that does not exist.
func readSettings(host hostfs.FS, name string) (nbt.Compound, error) {
	file, err := host.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	tree, err := nbt.ReadGzip(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return tree, nil
}

// Enclosing returns the save that a file at path would lie in, or "". A save is
// a folder with a level.dat or with the seed file of 26.1 and later.
func Enclosing(host hostfs.FS, path string) string {
	for folder := host.Resolve(host.Abs(path)); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		for _, marker := range []string{levelFile, settingsFile} {
			if _, err := host.Stat(filepath.Join(folder, marker)); err == nil {
				return folder
			}
		}
	}
	return ""
}

// KnowsDimension reports whether the save's folders say which dimension was opened.
// Region files on their own do not.
func (s *Save) KnowsDimension() bool { return s.layout.root != "" }
