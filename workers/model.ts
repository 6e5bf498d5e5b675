import { expose } from 'comlink';
import { ModelHost } from '../src/models/worker/model-host';

expose(new ModelHost());
