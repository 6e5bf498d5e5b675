import { expose } from 'comlink';
import { EndpointModel } from '../src/models/endpoint/endpoint-model';

expose(EndpointModel);
