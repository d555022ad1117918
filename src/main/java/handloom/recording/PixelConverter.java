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
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUVJ420P;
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

import handloom.image.Colouring;
import handloom.image.Image;
import handloom.image.Planes;
import handloom.image.Raster;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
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

    private final AVFrame rgb = av_frame_alloc();
    private @Nullable SwsContext scaler;
    private List<Object> scalerInput = List.of();
    private final IntFunction<byte[]> memory;

    PixelConverter() {
        this(byte[]::new);
    }

    PixelConverter(IntFunction<byte[]> memory) {
        this.memory = memory;
    }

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
        return upright(frame).apply(stored(frame, usedBits));
    }

    /** As {@link #convert}, but the usual kind of colour video keeps its planes. */
    Raster raster(AVFrame frame, int usedBits) {
        int width = frame.width();
        int height = frame.height();
        if (!keepsPlanes(frame)) {
            return convert(frame, usedBits);
        }
        UnaryOperator<Image> upright = upright(frame);
        Image luma = new Image(width, height, 1, plane(frame, 0, width, height));
        if (hasNeutralColourPlanes(frame)) {
            return upright.apply(colouring(frame).toGrey(luma));
        }
        Image blue = new Image(width / 2, height / 2, 1, plane(frame, 1, width / 2, height / 2));
        Image red = new Image(width / 2, height / 2, 1, plane(frame, 2, width / 2, height / 2));
        return new Planes(luma, blue, red, colouring(frame)).with(upright, upright);
    }

    static boolean keepsPlanes(AVFrame frame) {
        return (frame.format() == AV_PIX_FMT_YUV420P || frame.format() == AV_PIX_FMT_YUVJ420P)
                && ((frame.width() | frame.height()) & 1) == 0;
    }

    /** Safe for any thread. */
    static Image image(Raster raster) {
        return image(raster, byte[]::new);
    }

    static Image image(Raster raster, IntFunction<byte[]> memory) {
        if (!(raster instanceof Planes planes)) {
            return (Image) raster;
        }
        AVFrame frame =
                av_frame_alloc().width(planes.width()).height(planes.height()).format(AV_PIX_FMT_YUV420P);
        try (PixelConverter converter = new PixelConverter(memory)) {
            if (av_frame_get_buffer(frame, 64) < 0) {
                throw new OutOfMemoryError("no room for a picture");
            }
            put(planes.luma(), frame, 0);
            put(planes.blue(), frame, 1);
            put(planes.red(), frame, 2);
            return converter.coloured(frame, planes.colouring());
        } finally {
            av_frame_free(frame);
        }
    }

    private static void put(Image image, AVFrame frame, int plane) {
        long stride = frame.linesize(plane);
        ByteBuffer rows = frame.data(plane).capacity(stride * image.height()).asBuffer();
        for (int y = 0; y < image.height(); y++) {
            rows.put((int) (y * stride), image.pixels(), y * image.width(), image.width());
        }
    }

    private static UnaryOperator<Image> upright(AVFrame frame) {
        AVFrameSideData tag = av_frame_get_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);
        if (tag == null) {
            return UnaryOperator.identity();
        }
        IntBuffer matrix = new IntPointer(tag.data()).capacity(9).asBuffer();
        boolean transposed = Math.abs((long) matrix.get(1)) > Math.abs((long) matrix.get(0));
        return stored -> Pixels.turned(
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
            return new Image(width, height, 1, plane(frame, 0, width, height));
        }
        if (hasNeutralColourPlanes(frame)) {
            return colouring(frame).toGrey(new Image(width, height, 1, plane(frame, 0, width, height)));
        }
        return coloured(frame, colouring(frame));
    }

    private Image coloured(AVFrame frame, Colouring colouring) {
        int width = frame.width();
        int height = frame.height();
        sws_scale(scalerFor(frame, colouring), frame.data(), frame.linesize(), 0, height, rgb.data(), rgb.linesize());
        return Pixels.greyIfColourless(new Image(width, height, 3, plane(rgb, 0, 3 * width, height)));
    }

    private static Colouring colouring(AVFrame frame) {
        int[] factors = new int[4];
        sws_getCoefficients(frame.colorspace()).get(factors);
        return new Colouring(factors[0], factors[1], factors[2], factors[3], frame.color_range() == AVCOL_RANGE_JPEG);
    }

    private SwsContext scalerFor(AVFrame frame, Colouring colouring) {
        int width = frame.width();
        int height = frame.height();
        List<Object> input = List.of(width, height, frame.format(), colouring);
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
            int[] factors = {
                colouring.redByRed(), colouring.blueByBlue(), colouring.greenByBlue(), colouring.greenByRed()
            };
            sws_setColorspaceDetails(scaler, factors, colouring.fullRange() ? 1 : 0, factors, 1, 0, 1 << 16, 1 << 16);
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
        ByteBuffer.wrap(copy(frame, 0, 2 * frame.width(), new byte[2 * levels.length]))
                .order(bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
                .asShortBuffer()
                .get(levels);
        return levels;
    }

    /** A plane without its padding. */
    private byte[] plane(AVFrame frame, int plane, int rowBytes, int rows) {
        return copy(frame, plane, rowBytes, memory.apply(rowBytes * rows));
    }

    private static byte[] copy(AVFrame frame, int plane, int rowBytes, byte[] bytes) {
        int rows = bytes.length / rowBytes;
        BytePointer data = frame.data(plane);
        long stride = frame.linesize(plane);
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
