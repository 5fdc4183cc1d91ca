package recording

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// A resource is stored with a delta filter, much as in PNG. The file starts with a stride, and each word is
// replaced by its difference from the word that many places before it. The lowest bytes of all words come
// first, then the second bytes, and so on. A list of rising numbers, or a row that repeats the one below, thus
// becomes long runs, which deflate well.

// A packed is a deflated file of a recording.
type packed struct {
	header zip.FileHeader
	data   []byte
}

func deflate(plain []byte, level int) packed {
	var data bytes.Buffer
	w, _ := flate.NewWriter(&data, level) // the level is valid, and writing to a buffer cannot fail
	_, _ = w.Write(plain)
	_ = w.Close()
	return packed{zip.FileHeader{
		Method: zip.Deflate, CRC32: crc32.ChecksumIEEE(plain), UncompressedSize64: uint64(len(plain)), CompressedSize64: uint64(data.Len()),
	}, data.Bytes()}
}

// strides lists the distances, in words, at which a resource is likely to repeat itself.
func strides(s *scene.Scene, name string) []int {
	all := []int{0, 1}
	if m := s.Images[name]; m != nil {
		texel := m.Format.TexelWords()
		all = append(all, texel, texel*m.Width, texel*m.Width*m.Height)
	} else {
		const arraysCommand, elementsCommand = 4, 5
		buffer := s.Buffers[name]
		all = append(all, 2, arraysCommand, elementsCommand, buffer.Offset(len(buffer.Record))/4)
		for _, check := range s.Checks {
			if check.Resource == name && check.Unordered != nil {
				all = append(all, buffer.Offset(check.Unordered.Record)/4)
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// pack tries each stride, and keeps the one that compresses best.
func pack(content scene.Words, strides []int) packed {
	var best []byte
	smallest := 0
	for _, stride := range strides {
		plain := binary.LittleEndian.AppendUint32(nil, uint32(stride))
		plain = append(plain, make([]byte, 4*len(content))...)
		for i, word := range content {
			if stride > 0 && i >= stride {
				word -= content[i-stride]
			}
			for plane := range 4 {
				plain[4+plane*len(content)+i] = byte(word >> (8 * plane))
			}
		}
		if size := len(deflate(plain, flate.BestSpeed).data); best == nil || size < smallest {
			best, smallest = plain, size
		}
	}
	return deflate(best, flate.DefaultCompression)
}

// unpack is the inverse of [pack]. It checks the file's size first, so that a damaged one cannot use up
// memory.
func unpack(file *zip.File, content scene.Words) error {
	size := 4 + 4*len(content)
	if file.UncompressedSize64 != uint64(size) {
		return errors.New("it has the wrong size")
	}
	plain, err := read(file)
	if err != nil {
		return err
	}
	stride := uint64(binary.LittleEndian.Uint32(plain))
	for i := range content {
		var word uint32
		for plane := range 4 {
			word |= uint32(plain[4+plane*len(content)+i]) << (8 * plane)
		}
		if stride > 0 && uint64(i) >= stride {
			word += content[i-int(stride)]
		}
		content[i] = word
	}
	return nil
}

// read returns a file's content. Package zip checks it against its stated size and checksum.
func read(file *zip.File) ([]byte, error) {
	r, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}
