#minimize { I : take(I) }.
