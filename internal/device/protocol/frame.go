package protocol

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"
)

// A frame is a line with the marker and the version, then the length and the
// checksum of a gob message, then the message. Wrappers such as ssh and gdb
// print to the same stream, so text between frames is passed over.
const marker = "glcheck-gpu protocol "

// maxNoise bounds the text before a frame.
const maxNoise = 1 << 20

type header struct {
	Length   uint64
	Checksum uint32
}

// A Writer sends messages.
type Writer struct {
	stream  io.Writer
	message bytes.Buffer
	encoder *gob.Encoder
}

func NewWriter(stream io.Writer) *Writer {
	w := &Writer{stream: stream}
	w.encoder = gob.NewEncoder(&w.message)
	return w
}

// Write sends a [Request] or a [Reply].
func (w *Writer) Write(message any) error {
	defer w.message.Reset()
	if err := w.encoder.Encode(message); err != nil {
		return err
	}
	start := fmt.Appendf(nil, "\n%s%d\n", marker, Version)
	start = binary.LittleEndian.AppendUint64(start, uint64(w.message.Len()))
	start = binary.LittleEndian.AppendUint32(start, crc32.ChecksumIEEE(w.message.Bytes()))
	_, err := io.Copy(w.stream, io.MultiReader(bytes.NewReader(start), &w.message))
	return err
}

// A Reader receives messages.
type Reader struct {
	stream  *bufio.Reader
	noise   io.Writer
	message bytes.Buffer
	decoder *gob.Decoder
}

// NewReader returns a reader that copies the text between messages to noise.
func NewReader(stream io.Reader, noise io.Writer) *Reader {
	r := &Reader{stream: bufio.NewReader(stream), noise: noise}
	r.decoder = gob.NewDecoder(&r.message)
	return r
}

// Read receives a [Request] or a [Reply]. It fails with [io.EOF] or
// [io.ErrUnexpectedEOF] if the other side has hung up.
func (r *Reader) Read(message any) error {
	if err := r.findMarker(); err != nil {
		return err
	}
	var h header
	if err := binary.Read(r.stream, binary.LittleEndian, &h); err != nil {
		return err
	}
	if h.Length > maxMessage {
		return errors.New("a message is longer than any scene")
	}
	r.message.Reset()
	if _, err := io.CopyN(&r.message, r.stream, int64(h.Length)); err != nil {
		return err
	}
	if crc32.ChecksumIEEE(r.message.Bytes()) != h.Checksum {
		return errors.New("a message was damaged on its way")
	}
	if err := r.decoder.Decode(message); err != nil {
		return errors.New(err.Error()) // gob's own io.EOF is no hang-up
	}
	return nil
}

// maxMessage leaves room beyond the 2 GiB of resources that a scene may have.
const maxMessage = 3 << 30

func (r *Reader) findMarker() error {
	var line []byte
	for range maxNoise {
		c, err := r.stream.ReadByte()
		switch {
		case err != nil:
			return err
		case c < ' ' && !strings.ContainsRune("\a\b\t\n\v\f\r\x1b", rune(c)):
			return errors.New("it sent bytes that are neither text nor a message")
		case c != '\n':
			line = append(line, c)
			continue
		}
		if version, ok := strings.CutPrefix(string(line), marker); ok {
			return checkVersion(version)
		}
		if len(line) > 0 {
			fmt.Fprintf(r.noise, "%s\n", line)
		}
		line = line[:0]
	}
	return errors.New("it floods its output")
}

func checkVersion(other string) error {
	if other == fmt.Sprint(Version) {
		return nil
	}
	if strings.HasSuffix(other, "\r") {
		return errors.New("a terminal lies between glcheck and glcheck-gpu (leave out ssh's -t)")
	}
	return fmt.Errorf("glcheck and glcheck-gpu are of different releases (protocols %.20s and %d)", other, Version)
}
