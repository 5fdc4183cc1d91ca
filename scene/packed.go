package scene

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"io"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene/internal/tree"
)

// The `packed` key holds a resource's bytes, compressed with zlib, in base64.
// It keeps a scene in one file where numbers would be too many, or would lose
// bits, as those of a NaN.

const packedLineLength = 96

func pack(content []byte) string {
	var compressed bytes.Buffer
	w := zlib.NewWriter(&compressed)
	_, _ = w.Write(content) // writing to a buffer cannot fail
	_ = w.Close()
	var lines []string
	for line := range slices.Chunk(base64.StdEncoding.AppendEncode(nil, compressed.Bytes()), packedLineLength) {
		lines = append(lines, string(line))
	}
	return strings.Join(lines, "\n")
}

func unpack(n *tree.Node, size int) Words {
	text := strings.Join(strings.Fields(n.Name()), "")
	var content []byte
	r, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
	if err == nil {
		content, err = io.ReadAll(io.LimitReader(r, int64(size)+1))
	}
	if err != nil {
		n.Fail("`packed` is not zlib data in base64: %v", err)
	}
	if len(content) != size {
		n.Fail("`packed` does not hold the %d bytes of this resource", size)
	}
	words := make(Words, (size+3)/4)
	copy(words.Bytes(), content)
	return words
}
