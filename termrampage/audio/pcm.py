"""The one sample format that leaves the mixer: 16-bit stereo, as on a CD."""

RATE = 44100
CHANNELS = 2
SAMPLE_BYTES = 2
FRAME_BYTES = CHANNELS * SAMPLE_BYTES

# How much is mixed at a time. It is also the device's whole buffer: the longest that still lets a
# shot be heard within 50 ms.
BLOCK_MILLISECONDS = 25
BLOCK = RATE * BLOCK_MILLISECONDS // 1000
PACKET = RATE // 50  # How much is sent down a pipe at a time.
