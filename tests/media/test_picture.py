import shutil
from fractions import Fraction

import av
import cv2
import numpy as np
import pytest

from dubeditor.errors import FileError
from dubeditor.media.findings import Picture
from dubeditor.media.picture import scan_picture
from dubeditor.paths import RESOURCES

WIDTH, HEIGHT = 192, 108
FRAME_MS = 40


def scan(path):
    return scan_picture(path, lambda _share: None)


def shot(seed, frames=15, pan=1):
    """A blotchy scene that the camera crosses at `pan` pixels a frame."""
    blotches = np.random.default_rng(seed).integers(20, 200, (6, 60), dtype=np.uint8)
    scene = cv2.resize(blotches, (10 * HEIGHT, HEIGHT), interpolation=cv2.INTER_CUBIC)
    return [scene[:, pan * number : pan * number + WIDTH] for number in range(frames)]


def lit(picture, gain):
    return np.clip(picture * float(gain), 0, 255).astype(np.uint8)


def boxed(picture, bar):
    return np.pad(picture, ((bar, bar), (0, 0)))


def film(path, pictures, times=None, rotation=0, pixel_aspect=1):
    with av.open(path, "w") as container:
        stream = container.add_stream("libx264", 25, {"preset": "veryfast"})
        stream.codec_context.height, stream.codec_context.width = pictures[0].shape
        if times:
            stream.codec_context.time_base = Fraction(1, 1000)
        stream.codec_context.sample_aspect_ratio = Fraction(pixel_aspect)
        if rotation:
            stream.set_display_rotation(rotation)
        for number, picture in enumerate(pictures):
            frame = av.VideoFrame.from_ndarray(np.dstack([picture] * 3).copy(), "rgb24")
            frame.pts = times[number] if times else number
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def flashed(pictures, start, length):
    return [lit(p, 9) if start <= n < start + length else p for n, p in enumerate(pictures)]


def faded(pictures, frames):
    return [lit(p, min(1, (len(pictures) - 1 - n) / frames)) for n, p in enumerate(pictures)]


def dissolved(old, new):
    return [cv2.addWeighted(old, 1 - share, new, share, 0) for share in np.linspace(0, 1, 12)]


A, B, C = shot(1), shot(2), shot(3)
BLACK = [lit(A[0], 0)] * 10
EDITS = {
    "cuts": (A + B + C, [15, 30]),
    "at both ends": (A[:1] + B + C[:1], [1, 16]),
    "a short shot": (A + B[:3] + C, [15, 18]),
    "to black and back": (A + BLACK + B, [15, 25]),
    "in the dark": ([lit(picture, 0.12) for picture in A + B], [15]),
    "letterboxed": ([boxed(picture, 40) for picture in A + B], [15]),
    "between fast pans": (shot(1, pan=14) + shot(2, pan=14), [15]),
    "drawn on threes": ([p for p in shot(1, 7, 18) + shot(2, 7, 18) for _ in range(3)], [21]),
    "a flash": (flashed(A, 7, 1), []),
    "a long flash in a pan": (flashed(shot(1, 20, 3), 7, 4), []),
    "lights on": (A[:7] + [lit(picture, 0.3) for picture in A[7:]], []),
    "a quick fade through black": (faded(A, 6) + BLACK + faded(B, 6)[::-1], []),
    "a dissolve": (A + dissolved(A[-1], B[0]) + B, []),
    "a whip pan": (A[:1] * 8 + shot(1, 12, 40) + shot(1, 12, 40)[-1:] * 8, []),
}


@pytest.mark.parametrize("name", EDITS)
def test_cuts_and_only_cuts_are_found_to_the_frame(tmp_path, name):
    pictures, cuts = EDITS[name]
    found = scan(film(tmp_path / "film.mp4", pictures)).cuts
    assert found == tuple(FRAME_MS * cut for cut in cuts)


def test_a_frame_blended_from_two_shots_is_one_cut(tmp_path):
    blend = cv2.addWeighted(A[-1], 0.5, B[0], 0.5, 0)
    assert scan(film(tmp_path / "film.mp4", [*A, blend, *B])).cuts in [(600,), (640,)]


@pytest.mark.parametrize("suffix", [".mp4", ".mkv", ".ts"])
def test_times_follow_a_variable_rate_from_the_start_of_the_file(tmp_path, suffix):
    times = [7000 + 100 * n for n in range(15)] + [8500 + 20 * n for n in range(30)]
    assert scan(film(tmp_path / f"film{suffix}", A + B + C, times)).cuts == (1500, 1800)


def test_frames_without_times_are_counted(tmp_path):
    assert scan(film(tmp_path / "film.h264", A + B)).cuts == (600,)


def test_each_shot_and_each_second_gets_a_look(tmp_path):
    shares = []
    picture = scan_picture(film(tmp_path / "film.mp4", A + B[:8] + shot(3, 60)), shares.append)
    assert [look.time_ms for look in picture.sightings] == [0, 800, 1120, 2120, 3120]
    assert not any(look.face_height for look in picture.sightings)
    assert shares == sorted(shares) and 0.9 < shares[-1] <= 1


def test_a_damaged_stretch_is_passed_over(tmp_path):
    path = film(tmp_path / "film.mp4", A + B + C + A)
    with av.open(path) as container:
        place = list(container.demux(video=0))[4].pos
    with path.open("r+b") as file:
        file.seek(place)
        file.write(b"\xff" * 16)
    assert scan(path).cuts[-2:] == (1200, 1800)


def test_sound_with_cover_art_has_no_picture(tmp_path):
    with av.open(tmp_path / "song.flac", "w") as container:
        sound, cover = container.add_stream("flac", 8000), container.add_stream("png")
        codec = cover.codec_context
        codec.width, codec.height, codec.pix_fmt = WIDTH, HEIGHT, "gray"
        cover.disposition = av.stream.Disposition.attached_pic.value
        container.mux(
            cover.encode(av.VideoFrame.from_ndarray(A[0].copy(), "gray")) + cover.encode()
        )
        silence = av.AudioFrame.from_ndarray(np.zeros((1, 16000), np.int16), "s16", "stereo")
        silence.rate = 8000
        container.mux(sound.encode(silence) + sound.encode())
    with av.open(tmp_path / "song.flac") as container:
        assert container.streams.video
    assert scan(tmp_path / "song.flac") == Picture((), ())


def test_a_file_that_is_no_video_is_named(tmp_path):
    with pytest.raises(FileError, match=r"notes\.mp4"):
        scan(shutil.copy(__file__, tmp_path / "notes.mp4"))


@pytest.fixture(scope="module")
def face():
    """The demo's first frame. Its face is about 0.3 of the height."""
    with av.open(RESOURCES / "demo" / "scene.mp4") as container:
        return next(container.decode(video=0)).to_ndarray(format="gray")


def with_timecode(picture):
    return cv2.putText(picture, "10:00:00:00", (220, 60), cv2.FONT_HERSHEY_PLAIN, 2, 255, 2)


SHOWINGS = {
    "plain": (lambda face: face, {}),
    "dark": (lambda face: lit(face, 0.12), {}),
    "letterboxed": (lambda face: boxed(face, 140), {}),
    "with a timecode in a bar": (lambda face: with_timecode(boxed(face, 140)), {}),
    "turned left": (lambda face: np.rot90(face, -1), {"rotation": 90}),
    "turned right": (lambda face: np.rot90(face), {"rotation": -90}),
    "anamorphic": (lambda face: face[:, ::2], {"pixel_aspect": 2}),
}


@pytest.mark.parametrize("name", SHOWINGS)
def test_a_face_has_its_height_however_it_is_stored(tmp_path, face, name):
    stored, options = SHOWINGS[name]
    (look,) = scan(film(tmp_path / "face.mp4", [stored(face)] * 2, **options)).sightings
    assert look.face_height == pytest.approx(0.3, abs=0.05)


def test_the_cuts_of_a_trailer_full_of_fades_and_fights(shared_data):
    cuts = {336, 398, 406, 422, 573, 623, 660, 674, 1165, 1222}  # frames, model-labelled
    picture = scan(shared_data / "video" / "sintel_trailer.mp4")
    found = {round(cut * 24 / 1000) for cut in picture.cuts}
    assert found == cuts


def test_faces_in_profile_are_found(shared_data):
    picture = scan(shared_data / "video" / "friday.mp4")
    heights = [look.face_height for look in picture.sightings if look.face_height]
    assert not picture.cuts and len(heights) >= 4 and max(heights) < 0.3
