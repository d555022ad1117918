package handloom.image;

/** Fills a crop from one picture, a line at a time. It leaves the pixels whose samples would leave the picture. */
sealed interface LineSampler permits GreySampler, RgbSampler {

    void bilinear(Line line);

    /** Averages over squares so many pixels wide, which is at least three. */
    void mean(Line line, int side);
}
