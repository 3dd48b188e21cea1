package author

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"hzsh/runtime/output"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/hostfs"
)

// ErrNotOurs is wrapped by the refusal to replace somebody's work.
var ErrNotOurs = errors.New("choose another path")

// maxCompared bounds the bytes that are read of one file. Write makes none so large.
const maxCompared = 32 << 20

// checkReplaceable refuses a folder or a zip with anything in it that would be lost.
func (p *Pack) checkReplaceable(host hostfs.FS, to output.Target, contents []content) error {
	info, err := host.Stat(to.Path)
	if err != nil || isZip(to) != info.Mode().IsRegular() || info.Mode().IsRegular() && info.Size() == 0 {
		return nil // there is nothing to lose, or the write says what is in its way
	}
	old := host.Folder(to.Path)
	if isZip(to) {
		file, err := host.Open(to.Path)
		if err == nil {
			defer file.Close()
			old, err = zip.NewReader(file.(io.ReaderAt), info.Size())
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: hzsh did not write the file of that name; %w", to.Path, ErrNotOurs)
		}
	}
	losses, err := p.losses(old, isZip(to), contents)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w; %w", to.Path, err, ErrNotOurs)
	}
	if len(losses) > 0 {
		return fmt.Errorf("%s holds %s; %w", to.Path, strings.Join(losses, ", and "), ErrNotOurs)
	}
	return nil
}

// losses says, kind by kind, which of a pack's files the new contents must not replace.
func (p *Pack) losses(old fs.FS, zipped bool, contents []content) (losses []string, err error) {
	paths, err := filesOf(old, zipped)
	if err != nil {
		return nil, err
	}
	next := map[string]string{} // checksums
	for _, c := range contents {
		next[c.path] = checksum(c.data)
	}
	meta, _ := readSome(old, metaFile) // without one, no file is ours
	r := recordIn(meta)
	if len(r.checksums) == 0 {
		next[metaFile] = checksum(withoutChecksums(contents[0].data))
	}
	var foreign, edited, unproven, others []string
	for _, path := range paths {
		if !r.listed[path] {
			foreign = append(foreign, path)
			continue
		}
		switch data, err := readSome(old, path); {
		case err != nil:
			return nil, err
		case checksum(data) == next[path]: // it stays as it is
		case len(r.checksums) == 0:
			unproven = append(unproven, path)
		case !r.vouchesFor(path, data):
			edited = append(edited, path)
		case r.namespace != p.namespace:
			others = append(others, path)
		}
	}
	for _, kind := range []struct {
		paths []string
		which string
	}{
		{edited, "which somebody has edited"},
		{foreign, "which hzsh did not write"},
		{unproven, "which an earlier hzsh wrote without the checksums that would show an edit"},
		{others, "of another pack, with the namespace " + r.namespace},
	} {
		if len(kind.paths) > 0 {
			losses = append(losses, listOf(kind.paths)+", "+kind.which)
		}
	}
	return losses, nil
}

// filesOf leaves out what operating systems leave behind. In a folder it also
// leaves out what is hidden at the top, such as .git, which Write does not touch.
func filesOf(pack fs.FS, zipped bool) (paths []string, err error) {
	err = fs.WalkDir(pack, ".", func(name string, entry fs.DirEntry, err error) error {
		skipped := datapack.Litter(path.Base(name)) || !zipped && name != "." && strings.HasPrefix(name, ".")
		switch {
		case err != nil:
			return err
		case entry.IsDir() && skipped:
			return fs.SkipDir
		case !entry.IsDir() && !skipped:
			paths = append(paths, name)
		}
		return nil
	})
	return paths, err
}

func readSome(pack fs.FS, path string) ([]byte, error) {
	file, err := pack.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxCompared))
}

// listOf names the first paths, and counts the rest.
func listOf(paths []string) string {
	const most = 8
	if len(paths) > most {
		return fmt.Sprint(strings.Join(paths[:most], ", "), " and ", len(paths)-most, " more")
	}
	return strings.Join(paths, ", ")
}
