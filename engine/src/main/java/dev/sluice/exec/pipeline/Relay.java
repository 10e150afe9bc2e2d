package dev.sluice.exec.pipeline;

/** The receiver of a transform: it passes on the begin and end of each morsel. */
public abstract class Relay implements Receiver {
    protected final Receiver next;

    protected Relay(Receiver next) {
        this.next = next;
    }

    @Override
    public void beginMorsel(int number) {
        next.beginMorsel(number);
    }

    @Override
    public void endMorsel() {
        next.endMorsel();
    }

    @Override
    public void finish() {
        next.finish();
    }
}
