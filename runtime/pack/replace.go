package pack

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/output"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/hostfs"
)

// ErrNotOurs is wrapped by the refusal to replace somebody's work.
var ErrNotOurs = errors.New("choose another path")

// maxCompared bounds the bytes that are read of one file. Write makes none so large.
const maxCompared = 32 << 20

// maxListed bounds the paths that a refusal names for each reason.
const maxListed = 8

// checkReplaceable refuses a folder or a zip with anything in it that would be lost.
func (b *Builder) checkReplaceable(host hostfs.FS, to output.Target, contents []content) error {
	info, err := host.Stat(to.Path)
	if err != nil {
		return nil // there is nothing to lose
	}
	isFile := info.Mode().IsRegular()
	if isFile != isZip(to) {
		return nil // the write itself fails, and says what is in its way
	}
	if isFile && info.Size() == 0 {
		return nil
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
	losses, err := b.losses(old, isZip(to), contents)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w; %w", to.Path, err, ErrNotOurs)
	}
	if len(losses) > 0 {
		return fmt.Errorf("%s holds %s; %w", to.Path, strings.Join(losses, ", and "), ErrNotOurs)
	}
	return nil
}

// losses lists the files of the old pack that the new contents must not replace.
// It returns one phrase for each reason.
func (b *Builder) losses(old fs.FS, zipped bool, contents []content) ([]string, error) {
	paths, err := filesOf(old, zipped)
	if err != nil {
		return nil, err
	}
	meta, _ := readLimited(old, metaFile) // without one, no file is ours
	written := readManifest(meta)
	newChecksums := map[string]string{}
	for _, c := range contents {
		newChecksums[c.path] = checksum(c.data)
	}
	if len(written.checksums) == 0 {
		newChecksums[metaFile] = checksum(withoutChecksums(contents[0].data))
	}

	var foreign, edited, unverified, otherPack []string
	for _, path := range paths {
		if !written.listed[path] {
			foreign = append(foreign, path)
			continue
		}
		data, err := readLimited(old, path)
		if err != nil {
			return nil, err
		}
		switch {
		case checksum(data) == newChecksums[path]: // it stays as it is
		case len(written.checksums) == 0:
			unverified = append(unverified, path)
		case !written.matches(path, data):
			edited = append(edited, path)
		case written.namespace != b.namespace:
			otherPack = append(otherPack, path)
		}
	}

	var losses []string
	add := func(paths []string, reason string) {
		if len(paths) > 0 {
			losses = append(losses, console.Some(paths, maxListed)+", "+reason)
		}
	}
	add(edited, "which somebody has edited")
	add(foreign, "which hzsh did not write")
	add(unverified, "which an earlier hzsh wrote without the checksums that would show an edit")
	add(otherPack, "of another pack, with the namespace "+written.namespace)
	return losses, nil
}

// filesOf lists a pack's files, but for those that operating systems leave behind. In a
// folder it also skips what is hidden at the top, such as .git, which Write does not touch.
func filesOf(pack fs.FS, zipped bool) (paths []string, err error) {
	err = fs.WalkDir(pack, ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := !zipped && name != "." && strings.HasPrefix(name, ".")
		skipped := hidden || datapack.Litter(path.Base(name))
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

func readLimited(pack fs.FS, path string) ([]byte, error) {
	file, err := pack.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxCompared))
}
