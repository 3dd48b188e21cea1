package builtins

import (
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/interp"
)

var filesModule = &bind.Module{
	Name: "files",
	Doc:  "Reads and writes text files. A relative path starts from the working folder.",
	Members: func() []bind.Member {
		return []bind.Member{
			pathFunc("beside", "Returns a path that starts from the calling script's folder, as a load does.\n\n"+
				"\tfiles.beside(\"expected.json\")", filesBeside),
			pathFunc("exists", "Reports whether there is a file or a folder at path.", filesExists),
			pathFunc("list", "Returns the names in a folder, sorted.", filesList),
			pathFunc("read", "Returns a file's text, with LF line ends. A name that ends in .gz is decompressed.", filesRead),
			&bind.Func{
				Name: "write", Doc: "Creates or replaces a file, all at once. It may write back what files.read read, but not replace a script, world or pack that is in use.",
				Params: []bind.Param{bind.Arg("path", "the file"), bind.Arg("text", "what it is to hold"), overwriteParam},
				Do:     filesWrite,
			},
		}
	},
}

func pathFunc(name, doc string, fn func(c *bind.Call, path string) (starlark.Value, error)) *bind.Func {
	params := []bind.Param{bind.Arg("path", "a file or folder")}
	return &bind.Func{Name: name, Doc: doc, Params: params, Do: func(c *bind.Call) (starlark.Value, error) {
		var path string
		if err := c.Unpack(&path); err != nil {
			return nil, err
		}
		return fn(c, path)
	}}
}

func filesBeside(c *bind.Call, path string) (starlark.Value, error) {
	return starlark.String(interp.Beside(c.Thread, path)), nil
}

func filesExists(c *bind.Call, path string) (starlark.Value, error) {
	_, err := sessionOf(c).workspace.Host().Stat(path)
	return starlark.Bool(err == nil), nil
}

func filesList(c *bind.Call, path string) (starlark.Value, error) {
	entries, err := sessionOf(c).workspace.Host().ReadDir(path)
	if err != nil {
		return nil, interp.CannotRead(path, err)
	}
	return bind.List(entries, func(entry fs.DirEntry) starlark.String { return starlark.String(entry.Name()) }), nil
}

func filesRead(c *bind.Call, path string) (starlark.Value, error) {
	sessionOf(c).config.Data.Files.ReadsText(path)
	text, err := readText(sessionOf(c).workspace.Host(), path)
	if err != nil {
		return nil, interp.CannotRead(path, err)
	}
	return starlark.String(text), nil
}

func readText(host fs.FS, path string) (string, error) {
	file, err := host.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var content io.Reader = file
	if filepath.Ext(path) == ".gz" {
		if content, err = gzip.NewReader(file); err != nil {
			return "", err
		}
	}
	return interp.ReadText(content)
}

func filesWrite(c *bind.Call) (starlark.Value, error) {
	var path, text string
	var overwrite bool
	if err := c.Unpack(&path, &text, &overwrite); err != nil {
		return nil, err
	}
	to := sessionOf(c).target(path, overwrite)
	to.Edit = true
	return starlark.None, offerOverwrite(to.WriteBytes([]byte(text)))
}

var getenvFunc = &bind.Func{
	Name: "getenv",
	Doc:  "Returns the value of an environment variable.",
	Params: []bind.Param{
		bind.Arg("name", "the variable"),
		bind.Opt("default", "None", "what to return if it is not set"),
	},
	Do: func(c *bind.Call) (starlark.Value, error) {
		var name string
		var fallback starlark.Value = starlark.None
		if err := c.Unpack(&name, &fallback); err != nil {
			return nil, err
		}
		if value, ok := os.LookupEnv(name); ok {
			return starlark.String(value), nil
		}
		return fallback, nil
	},
}
