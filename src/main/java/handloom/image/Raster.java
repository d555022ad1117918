package handloom.image;

import java.util.List;

/** A picture in the form in which it was decoded. Crops are sampled from either form. */
public sealed interface Raster permits Image, Planes {

    int width();

    int height();

    /** The memory that holds its pixels. */
    List<byte[]> arrays();
}
