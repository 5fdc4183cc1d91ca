package scene

import (
	"io"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/scene/internal/textfile"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

// The files named keys*.go describe the scene file format, as tables that bind each key to a field of the
// model. One table serves reading, writing and the schema. The tables hold only spelling and defaults: what is
// valid is up to [Scene.Validate], in the files named validate*.go.
//
// A mistake in the file ends the reading with a panic, which [catch] turns into an error.

// A coder makes those tables for one scene.
type coder struct {
	scene *Scene

	// The rest is used in reading only.
	loader  Loader
	file    string
	source  sourceSettings
	structs structs
	bytes   int          // of all resources and uploads so far
	checks  []*tree.Node // where each of the scene's checks is written

	// fills allocate the content of resources and uploads. They run last, so that a scene past a limit is
	// refused before it takes any memory.
	fills        []func()
	contentBytes int // that the fills will allocate
}

// parseScene returns the tree of a file whose version this reader knows.
func parseScene(file string, text []byte) *tree.Node {
	root := tree.Parse(file, normalize(string(text)))
	if root == nil {
		panic(&Error{Position: Position{File: file}, Message: "the file is empty"})
	}
	checkVersion(root)
	return root
}

func checkVersion(root *tree.Node) {
	if !root.IsMap() {
		root.Fail("a scene file is a map that starts with `version: %d`", FormatVersion)
	}
	version := root.Get("version")
	if version == nil {
		root.Only((&coder{scene: &Scene{}}).root().Names()...) // a misspelt key is the better message
		root.Fail("`version: %d` is missing", FormatVersion)
	}
	if number := version.Integer(1, 1<<30); number != FormatVersion {
		version.Fail("this glcheck reads scene version %d, not %d: upgrade it", FormatVersion, number)
	}
}

// decode builds the scene of one case; see [Case.LoadIf].
func (l Loader) decode(file string, root *tree.Node, admit func(*Scene, int) error) (*Scene, error) {
	s := &Scene{Buffers: map[string]*Buffer{}, Images: map[string]*Image{}, Programs: map[string]*Program{}}
	c := &coder{scene: s, loader: l, file: file}
	c.readSourceSettings(root)
	c.root().Read(root)
	if f := (&validator{Scene: s}).firstFault(func(v *validator) { v.scene(false) }); f != nil {
		panic(f.in(c.holder(root, f)))
	}
	if err := admit(s, c.contentBytes); err != nil {
		return nil, err
	}
	for _, fill := range c.fills {
		fill()
	}
	return s, nil
}

// holder returns the node from which a fault's path is to be followed, and the rest of that path. Usually that
// is the root. Checks are the exception: one entry of a file can make several checks or none, so their indices
// do not match the file's.
func (c *coder) holder(root *tree.Node, f *fault) (*tree.Node, []string) {
	if len(f.path) < 2 || f.path[0] != "checks" {
		return root, f.path
	}
	index, _ := strconv.Atoi(strings.TrimPrefix(f.path[1], "#"))
	return c.checks[index], f.path[2:]
}

// in returns the fault as an error at the node that a path leads to from n.
func (f *fault) in(n *tree.Node, path []string) *Error {
	n = n.Find(path)
	return &Error{Position: positionOf(n), Excerpt: n.Excerpt(), Message: f.message, Unsupported: f.unsupported}
}

// enforce applies one rule of [Scene.Validate] early, to what has just been read from a node. It is for rules
// that the reading of later keys relies on.
func (c *coder) enforce(n *tree.Node, rule func(v *validator)) {
	if f := (&validator{Scene: c.scene}).firstFault(rule); f != nil {
		panic(f.in(n, f.path))
	}
}

func positionOf(n *tree.Node) Position { return Position(n.Position()) }

// catch recovers the panic that reports a mistake in a file, and stores it as an [*Error].
func catch(err *error) {
	switch recovered := recover().(type) {
	case nil:
	case *Error:
		*err = recovered
	case *tree.Error:
		*err = &Error{Position: Position(recovered.Position), Message: recovered.Message, Excerpt: recovered.Excerpt}
	default:
		panic(recovered)
	}
}

// reserve counts bytes of content against the scene's limit.
func (c *coder) reserve(n *tree.Node, size int) {
	c.bytes += size
	if c.bytes > maxResourceBytes {
		n.Fail("the scene's resources and uploads are over the limit of %d GiB", maxResourceBytes>>30)
	}
}

// later adds a fill, which will allocate size bytes.
func (c *coder) later(size int, fill func()) {
	c.contentBytes += size
	c.fills = append(c.fills, fill)
}

// withFile gives the file that a node names, and its size, to a reader.
func (c *coder) withFile(n *tree.Node, read func(r io.Reader, size int) error) {
	name := c.loader.beside(c.file, n.Name())
	file, err := c.loader.open(name)
	if err != nil {
		n.Fail("cannot read %s: %v", name, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil {
		err = read(file, int(info.Size()))
	}
	if err != nil {
		n.Fail("cannot read %s: %v", name, textfile.WithoutPath(err))
	}
}

func (c *coder) fileSize(n *tree.Node) (size int) {
	c.withFile(n, func(_ io.Reader, bytes int) error {
		size = bytes
		return nil
	})
	return size
}

// readInto fills bytes from the file that a node names.
func (c *coder) readInto(bytes []byte, n *tree.Node) {
	c.withFile(n, func(r io.Reader, _ int) error {
		_, err := io.ReadFull(r, bytes)
		return err
	})
}
