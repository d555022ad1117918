package handloom.recording;

import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AV_FRAME_DATA_DISPLAYMATRIX;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_BE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_PLANAR;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_RGB;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAY16BE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAY16LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAY8;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB24;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_side_data;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;
import static org.bytedeco.ffmpeg.global.avutil.av_pix_fmt_desc_get;
import static org.bytedeco.ffmpeg.global.swscale.SWS_BILINEAR;
import static org.bytedeco.ffmpeg.global.swscale.sws_freeContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_getCoefficients;
import static org.bytedeco.ffmpeg.global.swscale.sws_getContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale;
import static org.bytedeco.ffmpeg.global.swscale.sws_setColorspaceDetails;

import handloom.image.Image;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVFrameSideData;
import org.bytedeco.ffmpeg.avutil.AVPixFmtDescriptor;
import org.bytedeco.ffmpeg.swscale.SwsContext;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.IntPointer;
import org.jspecify.annotations.Nullable;

/** Turns raw pictures into images as displayed. A picture without colour gets one channel. One thread at a time. */
final class PixelConverter implements AutoCloseable {
    /** Lossy coding moves the colour planes of grey footage this far from neutral. */
    private static final int GREY_TOLERANCE = 2;

    private static final byte[] FULL_FROM_VIDEO_RANGE = new byte[256];

    static {
        for (int level = 0; level < 256; level++) {
            FULL_FROM_VIDEO_RANGE[level] = (byte) Math.max(0, Math.min(255, Math.round((level - 16) * 255f / 219)));
        }
    }

    private final AVFrame rgb = av_frame_alloc();
    private @Nullable SwsContext scaler;
    private List<Integer> scalerInput = List.of();

    /**
     * How many bits of a 16-bit grey picture are in use, or 0 for any other picture. Sensors of 10 to 14 bits are
     * stored in 16 with nothing to say so, and would come out black.
     */
    static int usedBits(AVFrame frame) {
        if (!isDeepGrey(frame)) {
            return 0;
        }
        int seen = 0;
        for (short level : deepLevels(frame)) {
            seen |= level & 0xffff;
        }
        return Math.max(10, (33 - Integer.numberOfLeadingZeros(seen)) / 2 * 2);
    }

    /** @param usedBits for 16-bit grey, as in {@link #usedBits} */
    Image convert(AVFrame frame, int usedBits) {
        Image stored = stored(frame, usedBits);
        AVFrameSideData tag = av_frame_get_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);
        if (tag == null) {
            return stored;
        }
        IntBuffer matrix = new IntPointer(tag.data()).capacity(9).asBuffer();
        boolean transposed = Math.abs((long) matrix.get(1)) > Math.abs((long) matrix.get(0));
        return Pixels.turned(
                stored, transposed, matrix.get(transposed ? 3 : 0) < 0, matrix.get(transposed ? 1 : 4) < 0);
    }

    private Image stored(AVFrame frame, int usedBits) {
        int width = frame.width();
        int height = frame.height();
        if (isDeepGrey(frame)) {
            short[] levels = deepLevels(frame);
            byte[] grey = new byte[levels.length];
            for (int i = 0; i < grey.length; i++) {
                grey[i] = (byte) Math.min(255, (levels[i] & 0xffff) >> Math.max(0, usedBits - 8));
            }
            return new Image(width, height, 1, grey);
        }
        if (frame.format() == AV_PIX_FMT_GRAY8) {
            return new Image(width, height, 1, plane(frame, width));
        }
        if (hasNeutralColourPlanes(frame)) {
            byte[] grey = plane(frame, width);
            if (frame.color_range() != AVCOL_RANGE_JPEG) {
                for (int i = 0; i < grey.length; i++) {
                    grey[i] = FULL_FROM_VIDEO_RANGE[grey[i] & 0xff];
                }
            }
            return new Image(width, height, 1, grey);
        }
        sws_scale(scalerFor(frame), frame.data(), frame.linesize(), 0, height, rgb.data(), rgb.linesize());
        return Pixels.greyIfColourless(new Image(width, height, 3, plane(rgb, 3 * width)));
    }

    private SwsContext scalerFor(AVFrame frame) {
        int width = frame.width();
        int height = frame.height();
        List<Integer> input = List.of(width, height, frame.format(), frame.colorspace(), frame.color_range());
        if (scaler == null || !input.equals(scalerInput)) {
            sws_freeContext(scaler);
            scaler = sws_getContext(
                    width,
                    height,
                    frame.format(),
                    width,
                    height,
                    AV_PIX_FMT_RGB24,
                    SWS_BILINEAR,
                    null,
                    null,
                    (DoublePointer) null);
            av_frame_unref(rgb);
            if (scaler == null
                    || av_frame_get_buffer(rgb.width(width).height(height).format(AV_PIX_FMT_RGB24), 64) < 0) {
                throw new IllegalStateException("cannot convert " + width + "x" + height + " pictures to RGB");
            }
            IntPointer colours = sws_getCoefficients(frame.colorspace());
            int fullRange = frame.color_range() == AVCOL_RANGE_JPEG ? 1 : 0;
            sws_setColorspaceDetails(scaler, colours, fullRange, colours, 1, 0, 1 << 16, 1 << 16);
            scalerInput = input;
        }
        return scaler;
    }

    private static boolean hasNeutralColourPlanes(AVFrame frame) {
        AVPixFmtDescriptor layout = av_pix_fmt_desc_get(frame.format());
        if ((layout.flags() & (AV_PIX_FMT_FLAG_PLANAR | AV_PIX_FMT_FLAG_RGB)) != AV_PIX_FMT_FLAG_PLANAR
                || layout.comp(0).depth() != 8
                || layout.comp(2).plane() != 2) {
            return false;
        }
        byte[] row = new byte[frame.width() >> layout.log2_chroma_w()];
        int rows = frame.height() >> layout.log2_chroma_h();
        for (int plane = 1; plane <= 2; plane++) {
            BytePointer data = frame.data(plane);
            long stride = frame.linesize(plane);
            for (int y = 0; y < rows; y++) {
                data.position(y * stride).get(row);
                int outside = 0;
                for (byte level : row) {
                    int offset = (level & 0xff) - 128;
                    outside |= (GREY_TOLERANCE + offset) | (GREY_TOLERANCE - offset);
                }
                if (outside < 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isDeepGrey(AVFrame frame) {
        return frame.format() == AV_PIX_FMT_GRAY16BE || frame.format() == AV_PIX_FMT_GRAY16LE;
    }

    private static short[] deepLevels(AVFrame frame) {
        boolean bigEndian = (av_pix_fmt_desc_get(frame.format()).flags() & AV_PIX_FMT_FLAG_BE) != 0;
        short[] levels = new short[frame.width() * frame.height()];
        ByteBuffer.wrap(plane(frame, 2 * frame.width()))
                .order(bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
                .asShortBuffer()
                .get(levels);
        return levels;
    }

    /** The first plane without its padding. */
    private static byte[] plane(AVFrame frame, int rowBytes) {
        int rows = frame.height();
        byte[] bytes = new byte[rowBytes * rows];
        BytePointer data = frame.data(0);
        long stride = frame.linesize(0);
        if (stride == rowBytes) {
            data.get(bytes);
            return bytes;
        }
        for (int y = 0; y < rows; y++) {
            data.position(y * stride).get(bytes, y * rowBytes, rowBytes);
        }
        return bytes;
    }

    @Override
    public void close() {
        sws_freeContext(scaler);
        av_frame_free(rgb);
    }
}
