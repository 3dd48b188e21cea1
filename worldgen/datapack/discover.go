package datapack

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack/internal/archive"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/nbt"
)

// maxWrapping is how many folders or zips may be wrapped around a pack.
const maxWrapping = 3

// discover returns the packs at a path, lowest first. There is one, unless the
// path is a save or its datapacks folder.
func discover(host hostfs.FS, at string, loader mod.Loader, warn func(error)) ([]*Pack, error) {
	at, subproject := enclosingProject(host, at)
	files, err := archive.Open(host, at)
	if err != nil {
		return nil, err
	}
	if subproject != "" {
		pack, err := openProject(files, subproject, loader)
		return []*Pack{pack}, err
	}
	if filepath.Base(at) == "datapacks" && !files.Has(metaFile) {
		save, err := archive.Open(host, filepath.Dir(filepath.Clean(at)))
		if err != nil {
			return nil, err
		}
		return savedPacks(files, save, warn)
	}
	pack, err := unwrap(files, loader)
	if err == nil && isSave(pack.files) {
		return savedPacks(pack.files.Sub("datapacks"), pack.files, warn)
	}
	return []*Pack{pack}, err
}

func isSave(files *archive.Archive) bool {
	return !files.Has(metaFile) && (files.Has("datapacks") || files.Has("level.dat"))
}

// isPack takes a save for a pack too. Most saves have a data folder in any case.
func isPack(files *archive.Archive) bool {
	return files.Has(metaFile) || files.Has("data") || isSave(files) || hasAny(files, mod.ManifestPaths) || isProject(files)
}

// unwrap finds the one pack that files is or holds.
func unwrap(files *archive.Archive, loader mod.Loader) (*Pack, error) {
	name := files.Describe(".")
	if list, err := files.Read("META-INF/versions.list", maxFileSize); err == nil {
		return unbundle(files, string(list))
	}
	inner := files
	for depth := 0; !isPack(inner); depth++ {
		names, err := containers(inner)
		if err != nil {
			return nil, err
		}
		if len(names) > 1 {
			names = slices.DeleteFunc(names, func(name string) bool { return !isZip(name) && !isPack(inner.Sub(name)) })
		}
		if len(names) > 1 {
			return nil, fmt.Errorf("%s: holds several packs (%s); name each one, lowest first", name, strings.Join(names, ", "))
		}
		if unseen := unseenEntries(inner); unseen != nil && len(names) == 0 {
			return nil, fmt.Errorf("%s: not a data pack: %w", name, unseen)
		}
		if len(names) == 0 || depth == maxWrapping {
			return nil, fmt.Errorf("%s: not a data pack: it has neither %s nor a data folder, and is no mod's Gradle project",
				name, metaFile)
		}
		if inner, err = enter(inner, names[0]); err != nil {
			return nil, err
		}
	}
	if isProject(inner) {
		return openProject(inner, "", loader)
	}
	return &Pack{Name: name, files: inner, wrapper: files}, nil
}

// unseenEntries describes those of a zip's entries that the game does not find, or returns nil.
func unseenEntries(files *archive.Archive) *codec.Problem {
	unseen := files.Unseen()
	if len(unseen) == 0 {
		return nil
	}
	message := "the game does not see the zip's entry " + unseen[0]
	if len(unseen) > 1 {
		message += fmt.Sprintf(", or %d more like it", len(unseen)-1)
	}
	return &codec.Problem{Code: IgnoredFolder, Message: message + `: a name must use / and not \, and must not start with ./`,
		Fix: "zip the pack with another tool, such as the file manager"}
}

// unbundle opens the game inside a server jar, whose list of versions has the
// columns checksum, version and path.
func unbundle(bundle *archive.Archive, list string) (*Pack, error) {
	columns := strings.Fields(list)
	if len(columns) < 3 {
		return nil, fmt.Errorf("%s: names no server jar", bundle.Describe("META-INF/versions.list"))
	}
	game, err := bundle.Nested(path.Join("META-INF/versions", columns[2]))
	return &Pack{Name: bundle.Describe("."), files: game}, err
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// containers lists the folders and zips at the top of files.
func containers(files *archive.Archive) ([]string, error) {
	plain, dirs, err := files.Children(".")
	names := slices.Concat(dirs, slices.DeleteFunc(plain, func(name string) bool { return !isZip(name) }))
	slices.Sort(names)
	return slices.DeleteFunc(names, archive.Hidden), err
}

func enter(files *archive.Archive, name string) (*archive.Archive, error) {
	if _, dirs, _ := files.Children("."); slices.Contains(dirs, name) {
		return files.Sub(name), nil
	}
	return files.Nested(name)
}

// savedPacks returns a save's packs as the game would stack them: those that
// level.dat has enabled, in its order, and then new ones by name. A folder or zip
// that is no pack is passed over with a warning, as in the game.
func savedPacks(folder, save *archive.Archive, warn func(error)) ([]*Pack, error) {
	names, err := containers(folder)
	if err != nil {
		return nil, err
	}
	enabled, disabled, err := packSelection(save)
	if err != nil {
		return nil, err
	}
	rank := func(name string) uint { return uint(slices.Index(enabled, nbt.String("file/"+name))) } // absent is last
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	var packs []*Pack
	for _, name := range names {
		if slices.Contains(disabled, nbt.String("file/"+name)) {
			continue
		}
		var pack *Pack
		files, err := enter(folder, name)
		if err == nil {
			pack, err = unwrap(files, mod.NoLoader)
		}
		if err != nil {
			warn(err)
			continue
		}
		pack.InSave = true
		packs = append(packs, pack)
	}
	for _, entry := range enabled {
		if name, ok := strings.CutPrefix(string(entry), "file/"); ok && !slices.Contains(names, name) {
			warn(fmt.Errorf("%s: the save uses the pack %q, which is not here as a folder or zip; load it as a pack of its own",
				folder.Describe("."), name))
		}
	}
	return packs, nil
}

func packSelection(save *archive.Archive) (enabled, disabled []nbt.String, err error) {
	if !save.Has("level.dat") {
		return nil, nil, nil
	}
	data, err := save.Read("level.dat", maxFileSize)
	if err != nil {
		return nil, nil, err
	}
	level, err := nbt.ReadGzip(bytes.NewReader(data))
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", save.Describe("level.dat"), err)
	}
	selection := level.Compound("Data").Compound("DataPacks")
	return nbt.Items[nbt.String](selection, "Enabled"), nbt.Items[nbt.String](selection, "Disabled"), nil
}
